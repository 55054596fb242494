// A header, AES-256-CBC of the content, then an HMAC-SHA256 of all that. docs/backup.md has the bytes.
import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  randomBytes,
  scryptSync,
  timingSafeEqual,
} from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { FORMAT_VERSION } from '../../server/backup/manifest.shared.ts';
import { freeing } from '../../server/platform/files/freeing.shared.ts';
import { KB_BYTES, MB_BYTES } from '../../server/platform/units.shared.ts';
import { cutShort, damaged, newerFormat, notABackup, wrongPassphrase } from './refusals.ts';

export const CHUNK_BYTES = 256 * KB_BYTES;

const SIGNATURE = `HOMEPORT-BAK-v${FORMAT_VERSION}\n`;
const SALT_BYTES = 32;
const TAG_BYTES = 32;
const BLOCK_BYTES = 16;
const HEADER_BYTES = SIGNATURE.length + SALT_BYTES + TAG_BYTES;
const SCRYPT = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * MB_BYTES };

/** What a passphrase and a salt come to. No two archives share a salt, so none share an IV. */
export interface ArchiveKeys {
  header: Buffer;
  cipherKey: Buffer;
  iv: Buffer;
  macKey: Buffer;
}

export function deriveKeys(passphrase: string, salt = randomBytes(SALT_BYTES)): ArchiveKeys {
  const derived = scryptSync(passphrase.normalize('NFKC'), salt, 80, SCRYPT);
  const macKey = derived.subarray(48);
  const start = Buffer.concat([Buffer.from(SIGNATURE), salt]);
  const header = Buffer.concat([start, createHmac('sha256', macKey).update(start).digest()]);
  return { header, cipherKey: derived.subarray(0, 32), iv: derived.subarray(32, 48), macKey };
}

export async function* encrypt(keys: ArchiveKeys, content: AsyncIterable<Uint8Array>) {
  const cipher = createCipheriv('aes-256-cbc', keys.cipherKey, keys.iv);
  const mac = createHmac('sha256', keys.macKey);
  const signed = (bytes: Buffer) => (mac.update(bytes), bytes);
  yield signed(keys.header);
  for await (const chunk of freeing(content)) yield signed(cipher.update(chunk));
  yield signed(cipher.final());
  yield mac.digest();
}

interface Envelope {
  file: string;
  sizeBytes: number;
  keys: ArchiveKeys;
  tag: Buffer;
}

/** Reads both ends of an archive, which is enough to refuse a foreign file or a wrong passphrase. */
export async function openEnvelope(file: string, secret: string | ArchiveKeys): Promise<Envelope> {
  await using handle = await open(file);
  const { size: sizeBytes } = await handle.stat();
  const { buffer: header } = await handle.read(Buffer.alloc(HEADER_BYTES), { position: 0 });
  const [, version] = /^HOMEPORT-BAK-v(\d+)\n/.exec(header.toString('latin1')) ?? [];
  if (version === undefined) throw notABackup();
  if (Number(version) > FORMAT_VERSION) throw newerFormat();
  if (sizeBytes <= HEADER_BYTES + TAG_BYTES || sizeBytes % BLOCK_BYTES !== 0) throw cutShort();

  const salt = header.subarray(SIGNATURE.length, -TAG_BYTES);
  const keys = typeof secret === 'string' ? deriveKeys(secret, salt) : secret;
  const differences = header.filter((byte, index) => byte !== keys.header[index]).length;
  // A wrong passphrase gives an unrelated tag. One that is mostly right has been damaged.
  if (differences > 0) throw differences < TAG_BYTES / 2 ? damaged() : wrongPassphrase();

  const position = sizeBytes - TAG_BYTES;
  const { buffer: tag } = await handle.read(Buffer.alloc(TAG_BYTES), { position });
  return { file, sizeBytes, keys, tag };
}

/** The encrypted content. Its end throws unless every byte is as it was written. */
async function* readSigned({ file, sizeBytes, keys, tag }: Envelope, count: CountBytes) {
  const mac = createHmac('sha256', keys.macKey).update(keys.header);
  const range = { start: HEADER_BYTES, end: sizeBytes - TAG_BYTES - 1, highWaterMark: CHUNK_BYTES };
  for await (const chunk of freeing<Buffer>(createReadStream(file, range))) {
    mac.update(chunk);
    count(chunk.length);
    yield chunk;
  }
  if (!timingSafeEqual(mac.digest(), tag)) throw damaged();
}

type CountBytes = (bytes: number) => void;

export async function authenticate(envelope: Envelope, count: CountBytes): Promise<void> {
  const chunks = readSigned(envelope, count);
  while (!(await chunks.next()).done);
}

export async function* decrypt(envelope: Envelope, count: CountBytes) {
  const decipher = createDecipheriv('aes-256-cbc', envelope.keys.cipherKey, envelope.keys.iv);
  for await (const chunk of readSigned(envelope, count)) yield decipher.update(chunk);
  yield decipher.final();
}
