import { printable } from '../binary/printable.ts';
import type { XmlElement } from './resources/binary-xml.ts';
import type { Resolver } from './resources/resolver.ts';

const attributeIds = {
  label: 0x01010001,
  icon: 0x01010002,
  name: 0x01010003,
  debuggable: 0x0101000f,
  minSdkVersion: 0x0101020c,
  versionCode: 0x0101021b,
  versionName: 0x0101021c,
  targetSdkVersion: 0x01010270,
  maxSdkVersion: 0x01010271,
  testOnly: 0x01010272,
  required: 0x0101028e,
  targetSandboxVersion: 0x0101054c,
  versionCodeMajor: 0x01010576,
  isSplitRequired: 0x01010591,
  requiredSplitTypes: 0x0101064e,
} as const;

export type AttributeName = keyof typeof attributeIds;

const MAX_TEXT_CHARACTERS = 255;
const MAX_INT32 = 0x7fffffff;

/** The level that Android gives to a preview's code name: later than every release. */
const PREVIEW_SDK = 10_000;

export type Attributes = ReturnType<typeof attributesOf>;

/** Typed access to an element's attributes, with references resolved. An absent one is `null`. */
export function attributesOf(element: XmlElement | undefined, resolve: Resolver) {
  const raw = (attribute: AttributeName) => element?.attribute(attributeIds[attribute]) ?? null;
  const literal = (attribute: AttributeName) => resolve(raw(attribute))[0]?.literal ?? null;

  function number(attribute: AttributeName): number | null {
    const value = literal(attribute);
    if (typeof value === 'string') return /^\d{1,9}$/.test(value) ? Number(value) : null;
    return typeof value === 'number' ? value : null;
  }

  function sdkLevel(attribute: AttributeName): number | null {
    const level = number(attribute);
    if (level === null) return literal(attribute) ? PREVIEW_SDK : null;
    // Clients parse levels as signed 32-bit numbers, and one that overflows fails the whole index.
    return level > 0 && level <= MAX_INT32 ? level : null;
  }

  function text(attribute: AttributeName): string | null {
    const value = literal(attribute);
    return value === null ? null : printable(String(value), MAX_TEXT_CHARACTERS);
  }

  function flag(attribute: AttributeName): boolean | null {
    const value = literal(attribute);
    if (value === null) return null;
    return typeof value === 'string' ? value.toLowerCase() === 'true' : Boolean(value);
  }

  return { tag: element?.tag, raw, number, sdkLevel, text, flag };
}
