import { createHash } from 'node:crypto';
import { PIECE_BYTES } from '../zip/apk-file.ts';
import type { Archive } from '../zip/archive.ts';
import type { BlockSigner } from './block-signers.ts';
import { altered } from './fault.ts';

const CHUNK_MARKER = 0xa5;
const TOP_MARKER = 0x5a;
const DIRECTORY_START_OFFSET = 16;

/** Compares the file with what every signer signed, in one pass for all schemes and digests. */
export function verifyContent(archive: Archive, blockStart: number, signers: BlockSigner[]): void {
  const algorithms = new Set(signers.map(({ contentDigest }) => contentDigest.algorithm));
  const actual = digestContent(archive, blockStart, [...algorithms]);
  for (const { contentDigest } of signers) {
    if (!actual.get(contentDigest.algorithm)?.equals(contentDigest.value)) {
      throw altered('its content does not match its signature');
    }
  }
}

function digestContent(archive: Archive, blockStart: number, algorithms: string[]) {
  const { file, directoryStart, directorySize } = archive;
  // The end record is signed as it was before the block went in.
  const endRecord = Buffer.from(archive.endRecord);
  endRecord.writeUInt32LE(blockStart, DIRECTORY_START_OFFSET);

  const chunkCount =
    Math.ceil(blockStart / PIECE_BYTES) + Math.ceil(directorySize / PIECE_BYTES) + 1;
  const tops = algorithms.map((algorithm) => ({
    algorithm,
    top: createHash(algorithm).update(prefix(TOP_MARKER, chunkCount)),
  }));
  const parts = [
    file.pieces(0, blockStart),
    file.pieces(directoryStart, directorySize),
    [endRecord],
  ];
  for (const part of parts) {
    for (const chunk of part) {
      const chunkPrefix = prefix(CHUNK_MARKER, chunk.length);
      for (const { algorithm, top } of tops) {
        top.update(createHash(algorithm).update(chunkPrefix).update(chunk).digest());
      }
    }
  }
  return new Map(tops.map(({ algorithm, top }) => [algorithm, top.digest()]));
}

function prefix(marker: number, count: number): Buffer {
  const bytes = Buffer.alloc(5, marker);
  bytes.writeUInt32LE(count, 1);
  return bytes;
}
