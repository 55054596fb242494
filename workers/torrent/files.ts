import type { ByteString, Dictionary, Value } from './bencode.ts';
import { damaged } from './refusals.ts';

export interface ListedFile {
  /** Inside the torrent's folder; for a torrent of one file, its name. */
  path: ByteString;
  size: number;
  /** Filler that starts the next file on a new piece, and that no client stores. */
  isPadding: boolean;
}

const OLD_PADDING_NAME = /(?:^|\/)_____padding_file_[^/]*$/;

export const isByteString = (value: Value | undefined) => typeof value === 'string';

/** A plain name may be in any encoding, so its UTF-8 twin is preferred. */
export function nameOf(info: Dictionary): ByteString {
  const name = [info.get('name.utf-8'), info.get('name')].find(isByteString);
  if (!name) throw damaged('it has no name');
  return name;
}

/** The dictionaries that each describe a file. A torrent of one file is its own. */
export function fileEntriesOf(info: Dictionary): Dictionary[] {
  const entries = info.get('files');
  if (entries === undefined) return [info];
  if (!Array.isArray(entries) || !entries.every((entry) => entry instanceof Map)) {
    throw damaged('its list of files is malformed');
  }
  return entries;
}

/** Every file, in the order of the pieces. */
export function filesOf(info: Dictionary): ListedFile[] {
  return fileEntriesOf(info).map((entry) => {
    const isMarkedPadding = hasAttribute(entry, 'p');
    const path = entry === info ? nameOf(info) : pathOf(entry);
    if (path === '' && !isMarkedPadding) throw damaged('one of its files has no name');
    return { path, size: sizeOf(entry), isPadding: isMarkedPadding || OLD_PADDING_NAME.test(path) };
  });
}

/** The steps of a path, or undefined where the entry has no such key. */
export function stepsAt(entry: Dictionary, key: string): ByteString[] | undefined {
  const steps = entry.get(key);
  if (steps === undefined || (Array.isArray(steps) && steps.every(isByteString))) return steps;
  throw damaged(`a file's "${key}" is malformed`);
}

function pathOf(entry: Dictionary): ByteString {
  const steps = stepsAt(entry, 'path.utf-8') ?? stepsAt(entry, 'path') ?? [];
  return steps.filter((step) => step !== '' && step !== '.').join('/');
}

function sizeOf(entry: Dictionary): number {
  if (hasAttribute(entry, 'l')) return 0;
  const length = entry.get('length');
  if (typeof length !== 'bigint' || length < 0n) {
    throw damaged('one of its files has no valid size');
  }
  return Number(length);
}

/** BEP 47: `p` marks padding, and `l` a symbolic link. */
function hasAttribute(entry: Dictionary, letter: 'p' | 'l'): boolean {
  const letters = entry.get('attr');
  return isByteString(letters) && letters.includes(letter);
}
