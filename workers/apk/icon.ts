import { pictureTypeOf } from '../../server/platform/files/picture-type.shared.ts';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { unlessMalformed } from '../binary/malformed.ts';
import type { Resolved } from './resources/resolver.ts';
import type { ApkInspection } from './types.ts';
import type { Archive } from './zip/archive.ts';
import { readEntry } from './zip/entry-content.ts';

const MAX_ICON_BYTES = 2 * MB_BYTES;
const MAX_CANDIDATES = 16;

const MEDIUM_DENSITY = 160;
/** `anydpi`, which is usually an adaptive icon's XML; `nodpi` comes after it. */
const FIRST_SPECIAL_DENSITY = 0xfffe;

function sharpnessOf({ density }: Resolved): number {
  return density >= FIRST_SPECIAL_DENSITY ? 0 : density || MEDIUM_DENSITY;
}

/** The densest bitmap among the icon's variants. Paths can be obfuscated, so content decides. */
export function readIcon(archive: Archive, variants: Resolved[]): ApkInspection['icon'] {
  const densestFirst = variants.toSorted((one, other) => sharpnessOf(other) - sharpnessOf(one));
  for (const { literal: path } of densestFirst.slice(0, MAX_CANDIDATES)) {
    const entry = archive.entries.get(String(path));
    const bytes =
      entry &&
      unlessMalformed(
        () => readEntry(archive, entry, MAX_ICON_BYTES),
        () => null,
      );
    const type = bytes && pictureTypeOf(bytes);
    // A copy, because a small Buffer shares memory with others, and would take it to the server.
    if (type) return { type, bytes: new Uint8Array(bytes) };
  }
  return null;
}
