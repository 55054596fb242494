import type { NfoPart } from '../../server/metadata/corrections/transfer/formats.shared.ts';
import type { GivenLock } from './entry.ts';
import {
  childrenOf,
  type Element,
  type Nfo,
  type Root,
  textIn,
  textOf,
  textsOf,
  unlessUnknown,
} from './nfo-file.ts';

export interface NfoChoices {
  take: NfoPart[];
  /** Of the titles and overviews. */
  language?: string;
}

type Values = Partial<Record<NfoPart, Record<string, unknown>>>;

/** What Kodi and Jellyfin write for a day that they do not know. */
const NO_DAY = /^(?:0000|0001|1601)-|^1969-12-31/;

const dayOf = (element: Element, ...names: string[]) =>
  names.map((name) => unlessUnknown(textOf(element, name))).find((day) => day && !NO_DAY.test(day));

const minutesOf = (element: Element) =>
  unlessUnknown(textOf(element, 'runtime')?.replace(/ ?min\w*\.?$/i, ''));

/** One that names its country is left out, since a locked rating holds for every country. */
function ratingOf(element: Element): string | undefined {
  const rating = textOf(element, 'mpaa')?.replace(/^Rated\s+/i, '');
  return rating?.includes(':') ? undefined : rating;
}

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

const listOf = (element: Element, name: string) =>
  textsOf(element, name).flatMap((text) => text.split(' / '));

/** A path on the disk of the program that wrote it is of no use here. */
const firstLink = (elements: Element[]) =>
  elements.map((each) => textIn(each)).find((text) => /^https?:\/\//i.test(text ?? ''));

function pictureOf(element: Element, aspect: string, season?: string) {
  const isMeant = (thumb: Element) =>
    (textIn(thumb, '@aspect')?.toLowerCase() ?? 'poster') === aspect &&
    textIn(thumb, '@season') === season;
  return firstLink(childrenOf(element, 'thumb').filter(isMeant));
}

function peopleOf(element: Element) {
  const orderOf = (actor: Element) => Number(textOf(actor, 'order') ?? Number.MAX_SAFE_INTEGER);
  const cast = childrenOf(element, 'actor')
    .filter((actor) => textOf(actor, 'name'))
    .toSorted((a, b) => orderOf(a) - orderOf(b))
    .map((actor) => ({
      name: textOf(actor, 'name'),
      character: textOf(actor, 'role'),
      image: firstLink(childrenOf(actor, 'thumb')),
    }));
  const crew = [
    ...listOf(element, 'director').map((name) => ({
      name,
      job: 'Director',
      department: 'Directing',
    })),
    ...listOf(element, 'credits').map((name) => ({ name, job: 'Writer', department: 'Writing' })),
  ];
  return { cast: unlessEmpty(cast), crew: unlessEmpty(crew) };
}

const textsIn = (element: Element) => ({
  title: textOf(element, 'title'),
  overview: textOf(element, 'plot'),
});

function workValues(element: Element, facts: object, pictures: object = {}): Values {
  const [fanart] = childrenOf(element, 'fanart');
  return {
    texts: {
      ...textsIn(element),
      originalTitle: textOf(element, 'originaltitle'),
      tagline: textOf(element, 'tagline'),
    },
    facts: {
      year: unlessUnknown(textOf(element, 'year')),
      runtime: minutesOf(element),
      genres: unlessEmpty(listOf(element, 'genre')),
      contentRating: ratingOf(element),
      ...facts,
    },
    pictures: {
      poster: pictureOf(element, 'poster'),
      background: firstLink(childrenOf(fanart, 'thumb')) ?? pictureOf(element, 'fanart'),
      logo: pictureOf(element, 'clearlogo'),
      ...pictures,
    },
    people: peopleOf(element),
  };
}

const valuesIn: Record<Root, (element: Element) => Values> = {
  movie: (element) => workValues(element, { studio: listOf(element, 'studio')[0] }),
  tvshow: (element) =>
    workValues(
      element,
      { network: listOf(element, 'studio')[0], firstAired: dayOf(element, 'premiered') },
      { banner: pictureOf(element, 'banner') },
    ),
  season: (element) => ({
    texts: textsIn(element),
    facts: { year: unlessUnknown(textOf(element, 'year')) },
    pictures: { poster: pictureOf(element, 'poster') },
  }),
  episodedetails: (element) => ({
    texts: textsIn(element),
    facts: { airDate: dayOf(element, 'aired', 'premiered'), runtime: minutesOf(element) },
    pictures: { image: firstLink(childrenOf(element, 'thumb')) },
  }),
};

/** The names and posters that a series' own file has for its seasons. */
function seasonsIn(element: Element) {
  const named = childrenOf(element, 'namedseason');
  const numbers = new Set([
    ...named.map((each) => textIn(each, '@number')),
    ...childrenOf(element, 'thumb').map((each) => textIn(each, '@season')),
  ]);
  return [...numbers]
    .filter((season) => season !== undefined && season !== '-1')
    .map((season) => ({
      address: { season },
      values: {
        texts: { title: textIn(named.find((each) => textIn(each, '@number') === season)) },
        pictures: { poster: pictureOf(element, 'poster', season) },
      },
    }));
}

/** Null, where a number is missing, so that the lock is refused and not taken for the series'. */
function addressOf({ root, element }: Nfo) {
  if (root === 'season') return { season: textOf(element, 'seasonnumber') ?? null };
  if (root !== 'episodedetails') return {};
  return { season: textOf(element, 'season') ?? null, episode: textOf(element, 'episode') ?? null };
}

export function locksIn(nfo: Nfo, { take, language }: NfoChoices): GivenLock[] {
  const { path, root, element, ids } = nfo;
  const parts: { address: object; values: Values }[] = [
    { address: addressOf(nfo), values: valuesIn[root](element) },
    ...(root === 'tvshow' ? seasonsIn(element) : []),
  ];
  const episodeIds = root === 'episodedetails' ? ids : undefined;
  return parts.flatMap(({ address, values }) =>
    take
      .flatMap((part) => Object.entries(values[part] ?? {}))
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => {
        const isTranslated = field === 'title' || field === 'overview';
        const lock = { ...address, field, value, language: isTranslated ? language : undefined };
        return { where: path, lock, episodeIds };
      }),
  );
}
