export type PictureType = 'png' | 'jpg' | 'webp';

/** How many leading bytes `pictureTypeOf` looks at. */
export const PICTURE_HEADER_BYTES = 16;

/** Tells a picture by its content, since names and declared types can be anything. */
export function pictureTypeOf(bytes: Uint8Array): PictureType | null {
  const header = String.fromCharCode(...bytes.subarray(0, PICTURE_HEADER_BYTES));
  if (header.startsWith('\x89PNG\r\n\x1a\n') && header.endsWith('IHDR')) return 'png';
  if (header.startsWith('\xff\xd8\xff')) return 'jpg';
  if (header.startsWith('RIFF') && header.startsWith('WEBP', 8)) return 'webp';
  return null;
}
