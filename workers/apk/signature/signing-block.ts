import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { ByteReader, u64At } from '../../binary/byte-reader.ts';
import { unlessMalformed } from '../../binary/malformed.ts';
import type { SignatureScheme } from '../types.ts';
import type { Archive } from '../zip/archive.ts';
import { SignatureFault } from './fault.ts';

export type BlockScheme = Exclude<SignatureScheme, 'v1'>;

/** What lies between the entries and the directory of an APK signed with v2 or later. */
export interface SigningBlock {
  start: number;
  schemes: Map<BlockScheme, Buffer>;
}

const MAGIC = 'APK Sig Block 42';
const SIZE_BYTES = 8;
const FOOTER_BYTES = SIZE_BYTES + MAGIC.length;
const MAX_BLOCK_BYTES = 16 * MB_BYTES;

const schemesById = new Map<number, BlockScheme>([
  [0x7109871a, 'v2'],
  [0xf05368c0, 'v3'],
  [0x1b93ad61, 'v3.1'],
]);

/** As on Android, what cannot be read of a block counts as absent. Stripping checks notice it. */
export function findSigningBlock({ file, directoryStart }: Archive): SigningBlock | null {
  if (directoryStart < SIZE_BYTES + FOOTER_BYTES) return null;
  const footer = file.read(directoryStart - FOOTER_BYTES, FOOTER_BYTES);
  if (footer.toString('latin1', SIZE_BYTES) !== MAGIC) return null;

  const unreadable = { start: directoryStart, schemes: new Map<BlockScheme, Buffer>() };
  const size = u64At(footer, 0);
  const start = directoryStart - size - SIZE_BYTES;
  if (size < FOOTER_BYTES || start < 0 || u64At(file.read(start, SIZE_BYTES), 0) !== size) {
    return unreadable;
  }
  if (size > MAX_BLOCK_BYTES) {
    throw new SignatureFault("The APK's signing block is far larger than any signature needs.");
  }
  return { start, schemes: readPairs(file.read(start + SIZE_BYTES, size - FOOTER_BYTES)) };
}

function readPairs(bytes: Buffer): Map<BlockScheme, Buffer> {
  const schemes = new Map<BlockScheme, Buffer>();
  const pairs = new ByteReader(bytes);
  return unlessMalformed(
    () => {
      while (!pairs.isAtEnd) {
        const length = u64At(pairs.take(SIZE_BYTES), 0);
        const scheme = schemesById.get(pairs.u32());
        const value = pairs.take(length - 4);
        if (scheme && !schemes.has(scheme)) schemes.set(scheme, value);
      }
      return schemes;
    },
    () => schemes,
  );
}
