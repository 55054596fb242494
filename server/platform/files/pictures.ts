import { open } from 'node:fs/promises';
import { unprocessable } from '../errors.shared.ts';
import { MB_BYTES } from '../units.shared.ts';
import { PICTURE_HEADER_BYTES, type PictureType, pictureTypeOf } from './picture-type.shared.ts';
import type { StagedFile } from './staging.ts';
import type { NewFile } from './store.ts';

const MAX_PICTURE_BYTES = 10 * MB_BYTES;

const typeNames: Record<PictureType, string> = { png: 'PNG', jpg: 'JPEG', webp: 'WebP' };

export const pictureUpload = { fileField: 'file', maxBytes: () => MAX_PICTURE_BYTES };

export const contentTypeOfPicture = (extension: string) =>
  `image/${extension === 'jpg' ? 'jpeg' : extension}`;

/** Accepts an upload as a picture of one of the `allowed` types, judging by its content. */
export async function asPicture(
  file: StagedFile,
  allowed: readonly PictureType[] = ['png', 'jpg', 'webp'],
): Promise<NewFile> {
  const handle = await open(file.path);
  const header = Buffer.alloc(PICTURE_HEADER_BYTES);
  await handle.read(header).finally(() => handle.close());

  const type = pictureTypeOf(header);
  if (!type || !allowed.includes(type)) {
    const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
      allowed.map((name) => typeNames[name]),
    );
    throw unprocessable('not_a_picture', `The file is not a ${names} picture.`);
  }
  return { ...file, area: 'assets', extension: type };
}
