import { createHash } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { MAX_TORRENT_BYTES } from '../../server/tracker/releases/limits.shared.ts';
import { byteStringOf, type Dictionary, writeBencode } from './bencode.ts';
import { checkInfo, totalSize } from './check-info.ts';
import { type ListedFile, nameOf } from './files.ts';
import { encodingOf, nameDecoder, type NameDecoder } from './names.ts';
import { readBencode } from './read-bencode.ts';
import { noInfo, tooManyBytes } from './refusals.ts';
import type { RewrittenTorrent, TorrentChange } from './types.ts';

// Keeps a file of countless tiny values from filling the heap. libtorrent stops at as many.
const MAX_TOKENS = 3_000_000;

interface RewriteRequest {
  path: string;
  /** Where to write the rewritten `info` dictionary, and nothing else. */
  outputPath?: string;
  /** Stamped into `info`, which keeps the swarm apart from the same torrent elsewhere. */
  source?: string;
}

/** Makes an uploaded torrent private, sorted and v1. One that is all three keeps its hash. */
export async function rewriteTorrent(request: RewriteRequest): Promise<RewrittenTorrent> {
  const { path, outputPath, source } = request;
  if ((await stat(path)).size > MAX_TORRENT_BYTES) throw tooManyBytes();
  const { root, written } = readBencode(await readFile(path), { maxTokens: MAX_TOKENS });
  const info = root.get('info');
  const original = written.get('info');
  if (!(info instanceof Map) || !original) throw noInfo();

  const { files, pieceLength } = checkInfo(info);
  const isHybrid = info.get('meta version') === 2n;
  const changes = rewriteInfo(info, original, source);
  const rewritten = changes.length > 0 ? writeBencode(info) : original;
  if (outputPath) await writeFile(outputPath, rewritten, { mode: 0o600, flush: true });

  const encoding = encodingOf(root);
  const decode = nameDecoder(encoding);
  return {
    infoHash: digest('sha1', rewritten),
    originalInfoHash: digest('sha1', original),
    originalInfoHashV2: isHybrid ? digest('sha256', original) : null,
    name: decode(nameOf(info)),
    size: totalSize(files),
    fileCount: files.length,
    pieceLength,
    contentSignature: signatureOf(files, decode),
    encoding,
    changes,
    infoBytes: rewritten.length,
  };
}

function rewriteInfo(info: Dictionary, original: Buffer, source?: string): TorrentChange[] {
  const changes: TorrentChange[] = [];
  const wasSorted = writeBencode(info).equals(original);

  if (info.get('private') !== 1n) {
    info.set('private', 1n);
    changes.push('made_private');
  }
  if (!wasSorted) changes.push('sorted');
  if (info.has('file tree') || info.has('meta version')) {
    // The padding entries stay: the v1 pieces were hashed with them.
    for (const key of ['file tree', 'meta version']) info.delete(key);
    changes.push('hybrid_to_v1');
  }
  if (source && info.get('source') !== byteStringOf(source)) {
    info.set('source', byteStringOf(source));
    changes.push('source_stamped');
  }
  return changes;
}

/** Alike for the same files, whichever tool listed them. Some tools drop empty ones. */
function signatureOf(files: ListedFile[], decode: NameDecoder): string {
  const lines = files
    .filter((file) => file.size > 0)
    .map((file) => `${decode(file.path)}\0${file.size}\n`);
  return digest('sha256', lines.sort().join(''));
}

const digest = (algorithm: string, data: Buffer | string) =>
  createHash(algorithm).update(data).digest('hex');
