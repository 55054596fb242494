import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { HomeportError, systemCodeOf } from '../../server/platform/errors.shared.ts';

const COLUMNS = ['tconst', 'averageRating', 'numVotes'];
const MAX_LINE_LENGTH = 10_000;

export type RatingRow = [id: string, value: number, count: number];

const unreadable = (message: string) => new HomeportError(502, 'ratings_unreadable', message);

async function* batchesOfLines(text: AsyncIterable<string>) {
  let rest = '';
  for await (const chunk of text) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    if (rest.length > MAX_LINE_LENGTH) throw unreadable('Its file is not a table.');
    yield lines;
  }
  yield [rest];
}

async function keepRows(text: AsyncIterable<string>, wanted: Set<string>) {
  const rows: RatingRow[] = [];
  let columns: number[] | undefined;
  for await (const lines of batchesOfLines(text)) {
    for (const line of lines) {
      const cells = line.trim().split('\t');
      if (!columns) {
        columns = COLUMNS.map((name) => cells.indexOf(name));
        if (columns.includes(-1)) throw unreadable(`Its file lacks one of ${COLUMNS.join(', ')}.`);
      }
      const [id = '', value, count] = columns.map((index) => cells[index]);
      if (wanted.delete(id)) rows.push([id, Number(value), Number(count)]);
    }
  }
  return rows;
}

/** The rows of IMDb's ratings file that are about these titles. It is never held whole. */
export async function readRatings({ path, ids }: { path: string; ids: string[] }) {
  const text = createGunzip().setEncoding('utf8');
  // A failure to read or inflate reaches the reader of `text`.
  pipeline(createReadStream(path), text).catch(() => undefined);
  return keepRows(text, new Set(ids)).catch((error: unknown) => {
    const isDamaged = systemCodeOf(error)?.startsWith('Z_');
    throw isDamaged ? unreadable('Its file is cut short, or is not gzip.') : error;
  });
}
