import { KB_BYTES } from '../../../server/platform/units.shared.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { quoted } from '../../binary/printable.ts';

/**
 * A section as written, with the empty line that ends it, which is what digests cover. It is held
 * as Latin-1, one character for each byte, and parsed on demand: there can be tens of thousands.
 */
export type Section = string;

/** The format of `MANIFEST.MF` and of `.SF` files: a main section, then one for each entry. */
export interface JarManifest {
  bytes: Buffer;
  main: Section;
  byEntryName: Map<string, Section>;
}

/** As many as a ZIP can have entries. */
const MAX_SECTIONS = 0xffff;
const MAX_SECTION_BYTES = 128 * KB_BYTES;

export const bytesOf = (section: Section) => Buffer.from(section, 'latin1');

export function readJarManifest(bytes: Buffer): JarManifest {
  const sections = sectionsIn(bytes.toString('latin1'));
  const main = sections.next().value;
  if (!main) throw new MalformedError('one of its files is empty');

  const byEntryName = new Map<string, Section>();
  for (const section of sections) {
    const entryName = attributesIn(section).get('name');
    if (entryName === undefined) throw new MalformedError('it lists a file without a name');
    if (byEntryName.has(entryName)) throw new MalformedError(`it lists ${quoted(entryName)} twice`);
    if (byEntryName.size === MAX_SECTIONS) throw new MalformedError('it lists too many files');
    byEntryName.set(entryName, section);
  }
  return { bytes, main, byEntryName };
}

function* sectionsIn(text: string): Generator<Section, undefined> {
  const sectionStart = /[^\r\n]/g;
  const emptyLine = /(?:\r\n|\n|\r(?!\n)){2}/g;
  for (let first = sectionStart.exec(text); first; first = sectionStart.exec(text)) {
    emptyLine.lastIndex = first.index;
    const end = emptyLine.test(text) ? emptyLine.lastIndex : text.length;
    if (end - first.index > MAX_SECTION_BYTES) throw new MalformedError('a section is too long');
    yield text.slice(first.index, end);
    sectionStart.lastIndex = end;
  }
}

/** By lower-case name. */
export function attributesIn(section: Section): Map<string, string> {
  // Lines are folded by bytes, even within a character, so decoding comes after unfolding.
  const unfolded = section.replace(/(?:\r\n?|\n) /g, '');
  const text = /[\x80-\xff]/.test(unfolded) ? bytesOf(unfolded).toString() : unfolded;
  const attributes = new Map<string, string>();
  for (const line of text.split(/[\r\n]+/)) {
    const colonAt = line.indexOf(': ');
    const keyEnd = colonAt < 0 ? line.length : colonAt;
    const key = line.slice(0, keyEnd).toLowerCase();
    if (!attributes.has(key)) attributes.set(key, line.slice(keyEnd + 2));
  }
  return attributes;
}
