import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { languageNamed } from '../catalogue/locales.ts';
import type { Draft, EpisodeRecord, Ids } from '../catalogue/record.ts';
import { callSource, getJson, getPart, readAnswer } from './call.ts';
import { plainTextOf } from './html.ts';
import { MISSING, type Source, sourceSettings } from './source.ts';
import { having, maybeList, maybeObject, textOf, thoseShaped, wireId } from './wire.ts';

const channel = having({ country: maybeObject }).nullish();
const pictured = having({ image: maybeObject });

const show = pictured.extend({
  id: wireId,
  name: z.string(),
  genres: maybeList(z.unknown()),
  schedule: maybeObject,
  rating: maybeObject,
  externals: maybeObject,
  network: channel,
  webChannel: channel,
  _embedded: having({
    seasons: maybeList(pictured),
    cast: maybeList(having({ person: pictured, character: maybeObject })),
    images: maybeList(having({ resolutions: having({ original: maybeObject }) })),
  }).nullish(),
});

const episode = pictured.extend({ id: wireId, number: z.int().nullable(), rating: maybeObject });
type WireEpisode = z.output<typeof episode>;

const STATUSES: Record<string, string | undefined> = {
  Running: 'continuing',
  'To Be Determined': 'continuing',
  Ended: 'ended',
  'In Development': 'upcoming',
};

function draftOf(wire: z.output<typeof show>): Draft {
  const { externals, _embedded: embedded } = wire;
  const home = wire.network ?? wire.webChannel;
  const pictureOf = (type: string) =>
    embedded?.images.find((image) => image.type === type)?.resolutions.original.url;
  return {
    ids: {
      tvmaze: wire.id,
      seriesdb: externals.thetvdb,
      titledb: externals.imdb,
      tvrage: externals.tvrage,
    },
    title: wire.name,
    overview: plainTextOf(wire.summary),
    originalLanguage: languageNamed(textOf(wire.language)),
    originalCountry: home?.country.code,
    status: STATUSES[textOf(wire.status)],
    firstAired: wire.premiered,
    lastAired: wire.ended,
    runtime: wire.runtime ?? wire.averageRuntime,
    network: home?.name,
    airTime: wire.schedule.time,
    timeZone: home?.country.timezone,
    homepage: wire.officialSite,
    genres: wire.genres,
    isAdult: wire.genres.includes('Adult') || undefined,
    ratings: { tvmaze: { value: wire.rating.average } },
    poster: wire.image.original,
    background: pictureOf('background'),
    banner: pictureOf('banner'),
    cast: embedded?.cast.map(({ person, character }) => ({
      name: person.name,
      character: character.name,
      image: person.image.original,
    })),
    seasons: embedded?.seasons.map((season) => ({
      number: season.number,
      title: season.name,
      overview: plainTextOf(season.summary),
      year: textOf(season.premiereDate).slice(0, 4),
      poster: season.image.original,
    })),
  };
}

const episodeOf = (wire: WireEpisode): Draft<EpisodeRecord> => ({
  ids: { tvmaze: wire.id },
  season: wire.season,
  number: wire.number,
  title: wire.name,
  overview: plainTextOf(wire.summary),
  airDate: wire.airdate,
  // Without a time of day, the instant is a placeholder.
  airDateUtc: wire.airtime ? wire.airstamp : undefined,
  runtime: wire.runtime,
  image: wire.image.original,
  rating: { value: wire.rating.average },
});

/** Specials have no number. They go to season 0 in the order of their ids, so a new one moves none. */
function episodesOf(listed: WireEpisode[]): Draft<EpisodeRecord>[] {
  const specials = listed.filter(({ number }) => number === null).sort((a, b) => a.id - b.id);
  return [
    ...listed.filter(({ number }) => number !== null).map(episodeOf),
    ...specials.map((special, index) => ({ ...episodeOf(special), season: 0, number: index + 1 })),
  ];
}

async function idBehind(ctx: Context, { tvmaze: own, seriesdb, titledb }: Ids) {
  if (own !== undefined || (!seriesdb && !titledb)) return own;
  const call = {
    path: '/lookup/shows',
    query: seriesdb ? { thetvdb: seriesdb } : { imdb: titledb },
  };
  const answer = await callSource(ctx, tvmaze, { ...call, redirects: 'none' });
  // It redirects to the show, whose address already tells the id.
  const [, id] = /\/shows\/(\d+)$/.exec(answer.location) ?? [];
  if (id) return Number(id);
  const found = answer.location ? await getJson(ctx, tvmaze, call, show) : readAnswer(answer, show);
  return found === MISSING ? found : found.id;
}

async function fetchShow(ctx: Context, id: number) {
  const path = `/shows/${id}?embed[]=seasons&embed[]=cast&embed[]=images`;
  const wire = await getJson(ctx, tvmaze, { path }, show);
  if (wire === MISSING) return wire;
  const listing = { path: `/shows/${id}/episodes`, query: { specials: 1 } };
  const episodes = await getPart(ctx, tvmaze, listing, z.array(episode));
  return { ...draftOf(wire), episodes: episodesOf(episodes) };
}

export const tvmaze: Source = {
  ...sourceSettings('tvmaze', { url: 'https://api.tvmaze.com', variable: 'APP_TVMAZE_URL' }),
  paceMs: 500,
  async fetch(ctx, kind, ids) {
    if (kind !== 'series') return undefined;
    const id = await idBehind(ctx, ids);
    return typeof id === 'number' ? fetchShow(ctx, id) : id;
  },
  async search(ctx, kind, { text }) {
    if (kind !== 'series') return undefined;
    const call = { path: '/search/shows', query: { q: text } };
    const results = await getPart(ctx, tvmaze, call, thoseShaped(having({ show })));
    return results.map((result) => draftOf(result.show));
  },
};
