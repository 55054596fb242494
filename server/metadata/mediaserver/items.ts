import { MINUTE_MS } from '../../platform/units.shared.ts';
import type { Audience } from '../callers/admit.ts';
import { assertOrderRead, episodesIn, ordersOf, seasonsIn, yearOf } from '../catalogue/episodes.ts';
import type { Episode, Season } from '../catalogue/record.ts';
import type { Found } from '../catalogue/search.ts';
import { type Order, orderNames } from '../catalogue/terms.shared.ts';
import { partWordsIn, readerOf, type TextReader, unlessOnlyNumbered } from '../catalogue/texts.ts';
import type { MediaLinker } from '../media/addresses.ts';
import {
  contentRatingIn,
  guidsOf,
  peopleOf,
  ratingsOf,
  releaseDayIn,
  similarTo,
  tagsOf,
} from './facts.ts';
import { type ItemType, keyOf, PROVIDER } from './rating-keys.ts';

const IMAGE_TYPES = { poster: 'coverPoster', background: 'background', logo: 'clearLogo' } as const;

export interface Viewer extends Audience {
  /** What Plex asked for, ahead of the caller's own. */
  askedLanguage: string | undefined;
  link: MediaLinker;
}

const identityOf = (type: ItemType, ratingKey: string) => ({
  ratingKey,
  key: `/library/metadata/${ratingKey}${type === 'show' || type === 'season' ? '/children' : ''}`,
  guid: `${PROVIDER}://${type}/${ratingKey}`,
  type,
});

type Ancestor = ReturnType<typeof identityOf> & { title: string; thumb?: string };

const asAncestor = (
  role: 'parent' | 'grandparent',
  { ratingKey, key, guid, type, title, thumb }: Ancestor,
) => ({
  [`${role}RatingKey`]: ratingKey,
  [`${role}Key`]: key.replace(/\/children$/, ''),
  [`${role}Guid`]: guid,
  [`${role}Type`]: type,
  [`${role}Title`]: title,
  [`${role}Thumb`]: thumb,
});

/** One work in one order, as Plex's items. */
export class Items {
  readonly #found: Found;
  readonly #order: Order;
  readonly #viewer: Viewer;
  readonly #read: TextReader;
  /** An order that the series lacks has none, the opposite of what Sonarr needs. */
  readonly episodes: Episode[];
  readonly seasons: Season[];

  constructor(found: Found, order: Order | undefined, viewer: Viewer) {
    assertOrderRead(found.document, order);
    this.#found = found;
    this.#order = order ?? 'official';
    this.#viewer = viewer;
    this.#read = readerOf(found.document, [viewer.askedLanguage, viewer.language]);
    this.episodes = order ? episodesIn(found.document, order) : [];
    this.seasons = order ? seasonsIn(found.document, order, this.episodes) : [];
  }

  work() {
    const { document: work, kind } = this.#found;
    const { region, link } = this.#viewer;
    const head = this.#head();
    const day = releaseDayIn(work, region);
    const inStoredLanguage =
      head.title === work.title && this.#read(work, 'overview') === work.overview;
    return {
      ...head,
      originalTitle: work.originalTitle === head.title ? undefined : work.originalTitle,
      originallyAvailableAt: day,
      year: work.year ?? yearOf(day),
      summary: this.#read(work, 'overview'),
      tagline: inStoredLanguage ? work.tagline : undefined,
      contentRating: contentRatingIn(work, region),
      isAdult: work.isAdult,
      duration: work.runtime && work.runtime * MINUTE_MS,
      studio: work.studio ?? work.network,
      art: link(work.background),
      theme: link(work.theme),
      Image: this.images(false),
      Guid: guidsOf(work.ids),
      Rating: ratingsOf(work),
      Similar: similarTo(work, head.type),
      ...tagsOf(work),
      ...peopleOf(work, link),
      SeasonType: kind === 'series' ? ordersOf(work).map(seasonTypeOf) : undefined,
    };
  }

  season(season: Season) {
    const day = this.episodesOf(season).find(({ airDate }) => airDate)?.airDate;
    return {
      ...this.#seasonHead(season),
      ...asAncestor('parent', this.#head()),
      index: season.number,
      originallyAvailableAt: day,
      year: season.year,
      summary: this.#read(season, 'overview'),
      Image: this.seasonImages(season),
    };
  }

  episode(episode: Episode) {
    const season = this.seasons.find(({ number }) => number === episode.season) ?? {
      number: episode.season,
    };
    const unnamed = `${this.#words().episode} ${episode.number}`;
    const runtime = episode.runtime ?? this.#found.document.runtime;
    return {
      ...identityOf('episode', keyOf(this.#found, this.#order, episode.season, episode.number)),
      ...asAncestor('parent', this.#seasonHead(season)),
      ...asAncestor('grandparent', this.#head()),
      title: this.#read(episode, 'title') ?? unnamed,
      index: episode.number,
      parentIndex: episode.season,
      originallyAvailableAt: episode.airDate,
      year: yearOf(episode.airDate),
      summary: this.#read(episode, 'overview'),
      contentRating: contentRatingIn(this.#found.document, this.#viewer.region),
      duration: runtime && runtime * MINUTE_MS,
      thumb: this.#viewer.link(episode.image),
      Image: this.episodeImages(episode),
      Guid: guidsOf(episode.ids),
      Rating: ratingsOf(episode),
      ...peopleOf(episode, this.#viewer.link),
    };
  }

  episodesOf({ number }: Season): Episode[] {
    return this.episodes.filter(({ season }) => season === number);
  }

  /** The lead picture of each type first. */
  images(withOthers = true) {
    const { document: work } = this.#found;
    const types = Object.keys(IMAGE_TYPES) as (keyof typeof IMAGE_TYPES)[];
    const others = (withOthers && work.pictures) || [];
    const sources = new Map([
      ...types.map((type) => [work[type], type] as const),
      ...others.map(({ url, type }) => [url, type] as const),
    ]);
    return [...sources].flatMap(([source, type]) =>
      type === 'banner' ? [] : this.#image(IMAGE_TYPES[type], source),
    );
  }

  seasonImages({ poster }: Season) {
    return this.#image('coverPoster', poster ?? this.#found.document.poster);
  }

  episodeImages({ image }: Episode) {
    return this.#image('snapshot', image);
  }

  #image(type: string, source: string | undefined) {
    return source ? [{ type, url: this.#viewer.link(source), alt: this.#title() }] : [];
  }

  #title(): string {
    return this.#read(this.#found.document, 'title') ?? this.#found.document.title;
  }

  #head(): Ancestor {
    const identity = identityOf(this.#found.kind === 'film' ? 'movie' : 'show', keyOf(this.#found));
    return {
      ...identity,
      title: this.#title(),
      thumb: this.#viewer.link(this.#found.document.poster),
    };
  }

  #seasonHead(season: Season): Ancestor {
    return {
      ...identityOf('season', keyOf(this.#found, this.#order, season.number)),
      title:
        unlessOnlyNumbered(this.#read(season, 'title')) ??
        `${this.#words().season} ${season.number}`,
      thumb: this.#viewer.link(season.poster ?? this.#found.document.poster),
    };
  }

  #words() {
    return partWordsIn(this.#viewer.askedLanguage ?? this.#viewer.language);
  }
}

const seasonTypeOf = (order: Order) => ({
  id: order,
  source: 'homeport',
  tag: orderNames[order].replace(' Order', ''),
  title: `Homeport (${orderNames[order]})`,
});
