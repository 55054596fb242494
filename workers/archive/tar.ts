import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { extract, type Header, pack } from 'tar-stream';
import { freeing } from '../../server/platform/files/freeing.shared.ts';
import { CHUNK_BYTES } from './cipher.ts';

export type Entry = { name: string; sizeBytes: number } & ({ file: string } | { text: string });

export const textEntry = (name: string, text: string): Entry => ({
  name,
  text,
  sizeBytes: Buffer.byteLength(text),
});

// tar-stream's streams behave as Node's, but are declared as their own.
const asWritable = (stream: object) => stream as NodeJS.WritableStream;

export function packEntries(entries: readonly Entry[], mtime: Date): AsyncIterable<Uint8Array> {
  const archive = pack();
  const fill = async () => {
    for (const entry of entries) {
      const header = { name: entry.name, size: entry.sizeBytes, mode: 0o600, mtime };
      const content =
        'file' in entry
          ? createReadStream(entry.file, { highWaterMark: CHUNK_BYTES })
          : Readable.from([Buffer.from(entry.text)]);
      await pipeline(content, asWritable(archive.entry(header)));
    }
    archive.finalize();
  };
  fill().catch((error: unknown) => archive.destroy(error as Error));
  return archive as AsyncIterable<Uint8Array>;
}

/** Hands each entry to `take`, which must read its content to the end, and keep no chunk of it. */
export async function readEntries(
  tar: AsyncIterable<Buffer>,
  take: (header: Header, content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const entries = extract();
  const feeding = pipeline(tar, asWritable(entries));
  // Awaited below, unless `take` has a better reason to give.
  feeding.catch(() => undefined);
  for await (const entry of entries) {
    await take(entry.header, freeing(entry as AsyncIterable<Buffer>));
  }
  await feeding;
}
