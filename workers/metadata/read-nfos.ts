import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import {
  isNfoName,
  MAX_NFO_FILE_BYTES,
} from '../../server/metadata/corrections/transfer/formats.shared.ts';
import { badRequest, HomeportError, tooLarge } from '../../server/platform/errors.shared.ts';
import { formatBytes, MB_BYTES } from '../../server/platform/units.shared.ts';
import { type Entry, faultyEntry } from './entry.ts';
import { type Nfo, NfoFault, readNfoFile, textOf, unlessUnknown } from './nfo-file.ts';
import { locksIn, type NfoChoices } from './nfo-locks.ts';

const MAX_UNPACKED_BYTES = 256 * MB_BYTES;

/** Nothing stands for a file that is too large. */
type Files = Map<string, Uint8Array | undefined>;

function unpack(archive: Buffer): Files {
  const files: Files = new Map();
  let totalBytes = 0;
  try {
    const unpacked = unzipSync(archive, {
      filter({ name, size, originalSize }) {
        if (!isNfoName(name)) return false;
        files.set(name, undefined);
        const sizeBytes = Math.max(size, originalSize);
        if (sizeBytes > MAX_NFO_FILE_BYTES) return false;
        if ((totalBytes += sizeBytes) <= MAX_UNPACKED_BYTES) return true;
        const limit = formatBytes(MAX_UNPACKED_BYTES);
        throw tooLarge('too_many_nfos', `The files come to over ${limit}. Import them in parts.`);
      },
    });
    for (const [name, bytes] of Object.entries(unpacked)) files.set(name, bytes);
  } catch (cause) {
    if (cause instanceof HomeportError) throw cause;
    throw badRequest('bad_archive', 'The ZIP file is damaged, or has a password.', { cause });
  }
  if (files.size === 0) throw badRequest('no_nfos', 'The ZIP file holds no .nfo file.');
  return files;
}

/** The best id alone names the work, so that a mistyped lesser one costs nothing. */
function workOf({ root, element, ids: { seriesdb, filmdb, titledb } }: Nfo) {
  const usable = { ...(root === 'tvshow' && { seriesdb }), filmdb, titledb };
  const best = Object.entries(usable)
    .filter(([, id]) => id)
    .slice(0, 1);
  return {
    kind: root === 'movie' ? 'film' : 'series',
    ids: Object.fromEntries(best),
    title: textOf(element, 'title'),
    year: unlessUnknown(textOf(element, 'year')),
  };
}

/** Sorts a library's files by work. A season or an episode belongs to the series above it. */
class Shelf {
  readonly entries: Entry[] = [];
  readonly #seriesByFolder = new Map<string, Entry[]>();
  readonly #seriesByTitle = new Map<string, Entry>();

  addWork(nfo: Nfo): Entry {
    const entry = this.#add(nfo.path, workOf(nfo));
    if (nfo.root === 'tvshow') {
      const folder = posix.dirname(nfo.path);
      this.#seriesByFolder.set(folder, [...(this.#seriesByFolder.get(folder) ?? []), entry]);
    }
    return entry;
  }

  seriesOf(path: string, title: string | undefined): Entry | undefined {
    const [above, rival] = this.#seriesAbove(posix.dirname(path));
    if (above && !rival) return above;
    if (!title) return undefined;
    const named = this.#seriesByTitle.get(title) ?? this.#add(path, { kind: 'series', title });
    this.#seriesByTitle.set(title, named);
    return named;
  }

  #seriesAbove(folder: string): Entry[] {
    const parent = posix.dirname(folder);
    return this.#seriesByFolder.get(folder) ?? (parent === folder ? [] : this.#seriesAbove(parent));
  }

  #add(where: string, work: object): Entry {
    const entry = { where, work, locks: [], faults: [] };
    this.entries.push(entry);
    return entry;
  }
}

const NO_SERIES = "It does not say which series it is of. Import it with that series' tvshow.nfo.";

function entriesIn(files: Files, choices: NfoChoices): Entry[] {
  const shelf = new Shelf();
  const parts = [];
  for (const [name, bytes] of files) {
    const path = name.replaceAll('\\', '/');
    try {
      if (!bytes || bytes.length > MAX_NFO_FILE_BYTES) {
        throw new NfoFault(`It is over the limit of ${formatBytes(MAX_NFO_FILE_BYTES)}.`);
      }
      for (const nfo of readNfoFile(path, bytes)) {
        const locks = locksIn(nfo, choices);
        if (nfo.root === 'movie' || nfo.root === 'tvshow') shelf.addWork(nfo).locks.push(...locks);
        else parts.push({ path, locks, title: textOf(nfo.element, 'showtitle') });
      }
    } catch (error) {
      if (!(error instanceof NfoFault)) throw error;
      shelf.entries.push(faultyEntry(path, error.message));
    }
  }
  for (const { path, locks, title } of parts) {
    const series = shelf.seriesOf(path, title);
    if (series) series.locks.push(...locks);
    else if (shelf.entries.at(-1)?.where !== path) shelf.entries.push(faultyEntry(path, NO_SERIES));
  }
  return shelf.entries;
}

/** One NFO file, or a ZIP file of many in their folders. */
export async function readNfos({ path, ...choices }: { path: string } & NfoChoices) {
  const bytes = await readFile(path);
  const isArchive = /^504b0(?:304|506)/.test(bytes.toString('hex', 0, 4));
  return entriesIn(isArchive ? unpack(bytes) : new Map([['The file', bytes]]), choices);
}
