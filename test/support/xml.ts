import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect } from 'vitest';

const REPEATED = ['item', 'entry', 'link', 'category', 'subcat', 'torznab:attr'];
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && REPEATED.includes(name),
});

/** The document in an answer, which must be well-formed. */
export async function xmlOf(answer) {
  const text = (await answer).bytes.toString();
  expect(XMLValidator.validate(text)).toBe(true);
  expect(text).not.toMatch(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/u);
  return parser.parse(text);
}
