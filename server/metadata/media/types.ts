import { open } from 'node:fs/promises';
import { PICTURE_HEADER_BYTES, pictureTypeOf } from '../../platform/files/picture-type.shared.ts';

export const contentTypes: Record<string, string | undefined> = {
  jpg: 'image/jpeg',
  png: 'image/png',
  webp: 'image/webp',
  mp3: 'audio/mpeg',
};

/** By content. Nothing that a browser could run is ever served as a picture. */
export async function extensionOf(path: string): Promise<string | undefined> {
  await using file = await open(path);
  const { buffer: header } = await file.read(Buffer.alloc(PICTURE_HEADER_BYTES));
  const isMp3 =
    header.toString('latin1', 0, 3) === 'ID3' || (header.readUInt16BE() & 0xffe6) === 0xffe2;
  return pictureTypeOf(header) ?? (isMp3 ? 'mp3' : undefined);
}
