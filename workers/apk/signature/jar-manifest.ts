import { MalformedError } from '../../binary/malformed.ts';
import { quoted } from '../../binary/printable.ts';

export interface Section {
  /** As written, with the empty line that ends it, which is what digests cover. */
  bytes: Buffer;
  /** By lower-case name. */
  attributes: Map<string, string>;
}

/** The format of `MANIFEST.MF` and of `.SF` files: a main section, then one for each entry. */
export interface JarManifest {
  bytes: Buffer;
  main: Section;
  byEntryName: Map<string, Section>;
}

/** As many as a ZIP can have entries. */
const MAX_SECTIONS = 0xffff;
const MAX_SECTION_LINES = 2000;

export function readJarManifest(bytes: Buffer): JarManifest {
  const sections = sectionsIn(bytes);
  const main = sections.next().value;
  if (!main) throw new MalformedError('one of its files is empty');

  const byEntryName = new Map<string, Section>();
  for (const section of sections) {
    const entryName = section.attributes.get('name');
    if (entryName === undefined) throw new MalformedError('it lists a file without a name');
    if (byEntryName.has(entryName)) throw new MalformedError(`it lists ${quoted(entryName)} twice`);
    if (byEntryName.size === MAX_SECTIONS) throw new MalformedError('it lists too many files');
    byEntryName.set(entryName, section);
  }
  return { bytes, main, byEntryName };
}

function* sectionsIn(bytes: Buffer): Generator<Section, undefined> {
  // Latin-1 keeps one character for each byte: lines are folded by bytes, even within a character.
  const text = bytes.toString('latin1');
  let lines: string[] = [];
  let start = 0;
  let end = 0;
  for (const { 1: line = '', 0: whole, index } of text.matchAll(/([^\r\n]+)(?:\r\n?|\n)?/g)) {
    if (index > end && lines.length > 0) {
      yield finish();
      lines = [];
    }
    if (lines.length === 0) start = index;
    if (lines.push(line) > MAX_SECTION_LINES) throw new MalformedError('a section is too long');
    end = index + whole.length;
  }
  if (lines.length > 0) yield finish();

  function finish(): Section {
    const emptyLineLength = text.startsWith('\r\n', end) ? 2 : 1;
    return { bytes: bytes.subarray(start, end + emptyLineLength), attributes: attributesIn(lines) };
  }
}

function attributesIn(lines: string[]): Map<string, string> {
  const unfolded = Buffer.from(lines.join('\n').replaceAll('\n ', ''), 'latin1').toString();
  const attributes = new Map<string, string>();
  for (const line of unfolded.split('\n')) {
    const colonAt = line.indexOf(': ');
    const key = (colonAt < 0 ? line : line.slice(0, colonAt)).toLowerCase();
    if (!attributes.has(key)) attributes.set(key, line.slice(key.length + 2));
  }
  return attributes;
}
