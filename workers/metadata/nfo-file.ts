import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { decodeEntities } from '../../server/platform/html-entities.shared.ts';
import { decodeText } from './decode.ts';
import type { OuterIds } from './entry.ts';

const ROOTS = ['movie', 'tvshow', 'season', 'episodedetails'] as const;
export type Root = (typeof ROOTS)[number];

/** Its text is under `#text`, and each attribute under `@name`. */
export type Element = Record<string, unknown>;

/** One film, series, season or episode. */
export interface Nfo {
  path: string;
  root: Root;
  element: Element;
  ids: OuterIds;
}

export class NfoFault extends Error {}

const ignore = () => undefined;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  // The parser's own leaves numeric references as they are.
  entityDecoder: {
    decode: decodeEntities,
    reset: ignore,
    setXmlVersion: ignore,
    addInputEntities: ignore,
    setExternalEntities: ignore,
  },
  ignorePiTags: true,
  removeNSPrefix: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  transformTagName: (name) => name.toLowerCase(),
  transformAttributeName: (name) => name.toLowerCase(),
});

export const childrenOf = (element: Element | undefined, name: string) =>
  (element?.[name] ?? []) as Element[];

export function textIn(element: Element | undefined, key = '#text'): string | undefined {
  const value = element?.[key];
  return (typeof value === 'string' && value.trim()) || undefined;
}

export const textsOf = (element: Element, name: string) =>
  childrenOf(element, name).flatMap((child) => textIn(child) ?? []);

export const textOf = (element: Element, name: string) => textsOf(element, name)[0];

/** Besides an empty element, these are how the files say "unknown". */
export const unlessUnknown = (text: string | undefined) =>
  text === '0' || text === '-1' ? undefined : text;

function idsIn(element: Element, links: string): OuterIds {
  const [bare] = childrenOf(element, 'id');
  const idOf = (database: string, link: RegExp) =>
    [
      ...childrenOf(element, 'uniqueid')
        .filter((id) => textIn(id, '@type')?.toLowerCase() === database)
        .map((id) => textIn(id)),
      textOf(element, `${database}id`),
      textOf(element, `${database}_id`),
      textIn(bare, `@${database}`),
      link.exec(links)?.[1],
    ].find(unlessUnknown);
  return {
    seriesdb: idOf(
      'tvdb',
      /thetvdb\.com\/(?:\S{0,80}[?&;]id=|(?:dereferrer\/)?series\/)(\d+)(?![\w-])/i,
    ),
    filmdb: idOf('tmdb', /themoviedb\.org\/(?:movie|tv)\/(\d+)/i),
    // A bare id does not say whose it is, but only IMDb's look like this.
    titledb:
      idOf('imdb', /imdb\.com\/(?:\w\w\/)?title\/(tt\d+)/i) ?? textIn(bare)?.match(/^tt\d+$/i)?.[0],
  };
}

/** Written by hand, a title often has a bare "&", which Kodi accepts. */
const withEscapedAmpersands = (xml: string) =>
  xml.replace(/<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!#?\w{1,20};)/g, (found) =>
    found === '&' ? '&amp;' : found,
  );

function parse(xml: string): Element {
  if (/<!DOCTYPE/i.test(xml)) throw new NfoFault('It has a DOCTYPE, which an NFO file may not.');
  // A file of several episodes has several roots.
  const wrapped = `<nfo>${withEscapedAmpersands(xml).replace(/<\?xml[^<>]*>/gi, '')}</nfo>`;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The parser alone misreads broken XML silently.
  const verdict = XMLValidator.validate(wrapped);
  if (verdict !== true) {
    throw new NfoFault(`Its XML is broken at line ${verdict.err.line}: ${verdict.err.msg}`);
  }
  try {
    return childrenOf(parser.parse(wrapped) as Element, 'nfo')[0] ?? {};
  } catch (cause) {
    throw new NfoFault('Its XML is nested too deeply, or has a name that cannot be used.', {
      cause,
    });
  }
}

function readLinksOnly(path: string, text: string): Nfo {
  const ids = idsIn({}, text);
  if (!Object.values(ids).some(Boolean)) {
    throw new NfoFault("It is not in Kodi's format, and has no link to TMDB, TVDB or IMDb.");
  }
  const isSeries =
    /(?:^|\/)tvshow\.nfo$/i.test(path) || /themoviedb\.org\/tv\/|thetvdb/i.test(text);
  return { path, root: isSeries ? 'tvshow' : 'movie', element: {}, ids };
}

const OPENING = new RegExp(`<(?:${ROOTS.join('|')})[\\s>]`, 'i');

/** Throws an `NfoFault` for a file that cannot be read. */
export function readNfoFile(path: string, bytes: Uint8Array): Nfo[] {
  const text = decodeText(bytes);
  if (text === undefined) throw new NfoFault('Its encoding is unknown. Save it as UTF-8.');
  const [opening] = OPENING.exec(text) ?? [];
  if (!opening) return [readLinksOnly(path, text)];

  // Links may follow the XML.
  const closing = [...text.matchAll(new RegExp(`</${opening.slice(1, -1)}\\s*>`, 'gi'))].at(-1);
  if (!closing) throw new NfoFault(`It is cut short: <${opening.slice(1, -1)}> is never closed.`);
  const end = closing.index + closing[0].length;
  const document = parse(text.slice(0, end));
  const found = ROOTS.flatMap((root) =>
    childrenOf(document, root).map((element) => ({ root, element })),
  );
  if (found.length === 0) {
    throw new NfoFault(`It starts with none of ${ROOTS.map((root) => `<${root}>`).join(', ')}.`);
  }
  // Some writers give every episode of a file the first one's ids.
  return found.map((each) => ({
    ...each,
    path,
    ids: found.length === 1 ? idsIn(each.element, text.slice(end)) : {},
  }));
}
