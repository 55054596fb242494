import { formatBytes, GB_BYTES, MB_BYTES } from '../../server/platform/units.shared.ts';
import { MAX_TORRENT_FILES } from '../../server/tracker/releases/limits.shared.ts';
import { type ByteString, bytesOf, type Dictionary } from './bencode.ts';
import { fileEntriesOf, filesOf, isByteString, type ListedFile, stepsAt } from './files.ts';
import * as refuse from './refusals.ts';

const PIECE_HASH_BYTES = 20;
const MAX_PATH_BYTES = 4096;
// libtorrent opens nothing beyond these two.
const MAX_PIECE_BYTES = 512 * MB_BYTES;
const MAX_CONTENT_BYTES = 16 * 1024 * GB_BYTES - 1;

// Clients differ in which spelling of a path they use, and Windows takes either slash.
const PATH_KEYS = ['path', 'path.utf-8', 'symlink path'];
const LEAVES_FOLDER = /^[/\\]|^[a-z]:(?:[/\\]|$)|(?:^|[/\\])\.\. *(?:[/\\\0]|$)/i;

/** Refuses an `info` that clients could not use, or would not all read alike. */
export function checkInfo(info: Dictionary): { files: ListedFile[]; pieceLength: number } {
  if (info.has('file tree') && !info.has('pieces')) throw refuse.v2Only();
  if (info.has('files') && info.has('length')) {
    throw refuse.damaged('it claims to be both one file and a folder');
  }
  checkPaths(info);
  const listed = filesOf(info);
  const files = listed.filter((file) => !file.isPadding);
  checkFiles(files);
  return { files, pieceLength: checkPieces(info, totalSize(listed)) };
}

export const totalSize = (files: ListedFile[]) => files.reduce((sum, file) => sum + file.size, 0);

function checkPaths(info: Dictionary): void {
  for (const name of [info.get('name'), info.get('name.utf-8')].filter(isByteString)) {
    if (name.trim() === '.') throw refuse.damaged('it has no name');
    checkPath([name]);
  }
  for (const entry of fileEntriesOf(info)) {
    for (const key of PATH_KEYS) checkPath(stepsAt(entry, key) ?? []);
  }
}

function checkPath(steps: ByteString[]): void {
  const path = steps.join('/');
  if (path.length > MAX_PATH_BYTES) {
    throw refuse.overLimit(`a path of over ${MAX_PATH_BYTES} bytes`);
  }
  if (steps.some((step) => LEAVES_FOLDER.test(step))) {
    throw refuse.unsafePath(bytesOf(path).toString());
  }
}

function checkFiles(files: ListedFile[]): void {
  if (files.length > MAX_TORRENT_FILES) throw refuse.tooManyFiles();
  if (totalSize(files) === 0) throw refuse.noContent();
  const seen = new Set<ByteString>();
  for (const { path } of files) {
    if (seen.has(path)) throw refuse.repeatedPath(bytesOf(path).toString());
    seen.add(path);
  }
}

function checkPieces(info: Dictionary, paddedSize: number): number {
  if (paddedSize > MAX_CONTENT_BYTES) {
    throw refuse.overLimit(`over ${formatBytes(MAX_CONTENT_BYTES)} of content`);
  }
  const length = info.get('piece length');
  if (typeof length !== 'bigint' || length < 1n || length > MAX_PIECE_BYTES) {
    throw refuse.wrongPieces(`a piece must be from 1 byte to ${formatBytes(MAX_PIECE_BYTES)} long`);
  }
  const hashes = info.get('pieces');
  if (!isByteString(hashes) || hashes.length % PIECE_HASH_BYTES !== 0) {
    throw refuse.wrongPieces('their hashes are missing or incomplete');
  }
  const given = hashes.length / PIECE_HASH_BYTES;
  const needed = Math.ceil(paddedSize / Number(length));
  if (given !== needed) throw refuse.wrongPieces(`it has ${given} where it needs ${needed}`);
  return Number(length);
}
