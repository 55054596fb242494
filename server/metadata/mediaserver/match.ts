import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { HomeportError } from '../../platform/errors.shared.ts';
import { line } from '../../platform/http/schemas.ts';
import { isShownTo } from '../callers/admit.ts';
import { compose } from '../catalogue/compose.ts';
import { nameKeyOf, titlesOf, withoutYear } from '../catalogue/names.ts';
import { findNamed, type Found, isWithinAYear, searchWorks } from '../catalogue/search.ts';
import { idsBehind } from '../catalogue/served-ids.ts';
import { orders, sourceNames, tvdbNumberers } from '../catalogue/terms.shared.ts';
import { day, ordinal, year } from '../catalogue/values.ts';
import { gather, sourcesDown } from '../sources/gather.ts';
import { seasonItem, workItem } from './containers.ts';
import { holdsAny, type NamedId, parseGuid } from './guids.ts';
import { Items, type Viewer } from './items.ts';
import { type ItemType, kindOf, workBehind } from './rating-keys.ts';

const MAX_IDS = 10;
const TYPES = ['movie', 'show', 'season', 'episode'] as const;

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const yes = z
  .unknown()
  .optional()
  .transform((given) => [1, '1', true, 'true'].some((each) => each === given));
const title = optional(line(300).min(1));

export const matchRequest = z.object({
  type: z.coerce.number().int().min(1).max(4).describe('1 film, 2 series, 3 season, 4 episode.'),
  title,
  parentTitle: title,
  grandparentTitle: title,
  year: optional(year),
  guid: optional(z.union([z.string(), z.array(z.string())])),
  Guid: optional(z.array(z.object({ id: z.string() }))),
  parentGuid: optional(z.string()),
  grandparentGuid: optional(z.string()),
  index: optional(ordinal),
  parentIndex: optional(ordinal),
  date: optional(day),
  episodeOrder: optional(z.string()),
  manual: yes,
  includeAdult: yes,
  includeChildren: yes,
});

type MatchRequest = z.output<typeof matchRequest>;

/** Nothing asked means as aired. A name that is no order is one that every series lacks. */
export const orderNamed = (name: string | undefined) =>
  name ? orders.find((order) => order === name.toLowerCase()) : 'official';

/** Best first. No match is an empty list; an error means that a source which might know is down. */
export async function match(
  ctx: Context,
  viewer: Viewer,
  request: MatchRequest,
): Promise<object[]> {
  const type = TYPES[request.type - 1] ?? 'movie';
  const byId = await matchByIds(ctx, viewer, type, request);
  if (byId.items.length > 0 && !request.manual) return byId.items;
  const byTitle = await matchByTitle(ctx, viewer, type, request).catch((error: unknown) => {
    if (byId.items.length === 0) throw error;
    return [];
  });
  const all = new Map([...byId.items, ...byTitle].map((item) => [item.ratingKey, item]));
  if (all.size === 0 && byId.failure) throw byId.failure;
  return [...all.values()];
}

/** Those that can only be the work's are `isOfWork`. Another may be a season's or an episode's own. */
function idsIn(request: MatchRequest, type: ItemType) {
  const { guid = [], Guid = [], parentGuid = [], grandparentGuid = [] } = request;
  const guids = new Set([grandparentGuid, parentGuid, guid, Guid.map(({ id }) => id)].flat());
  const ofSeries = type === 'episode' ? grandparentGuid : parentGuid;
  return [...guids].slice(0, MAX_IDS).flatMap((each) => {
    const named = parseGuid(each);
    if (!named) return [];
    const isPlain = type === 'movie' || type === 'show' || each === ofSeries;
    return { ...named, isOfWork: isPlain || 'type' in named || named.season !== undefined };
  });
}

async function matchByIds(ctx: Context, viewer: Viewer, type: ItemType, request: MatchRequest) {
  let failure: HomeportError | undefined;
  for (const named of idsIn(request, type)) {
    if ('type' in named && kindOf(named.type) !== kindOf(type)) continue;
    try {
      // What a caller may not see must not be fetched for it, and only fetching would tell.
      const held = await workBehind(ctx, { ...named, type }, viewer.allowsAdult);
      if (!held || !isShownTo(viewer, held)) continue;
      if (!named.isOfWork && !fitsTitle(held, type, request)) continue;
      const order =
        'order' in named && !request.episodeOrder ? named.order : orderNamed(request.episodeOrder);
      const items = pick(new Items(held, order, viewer), type, request, named);
      if (items.length > 0) return { items, failure };
    } catch (error) {
      if (!(error instanceof HomeportError)) throw error;
      failure = error;
    }
  }
  return { items: [], failure };
}

/** The id in a match for an episode may be the episode's own, and so by chance another series'. */
function fitsTitle({ document }: Found, type: ItemType, request: MatchRequest) {
  const series = type === 'episode' ? request.grandparentTitle : request.parentTitle;
  if (!series) return true;
  const titles = [...titlesOf(document), ...(document.alternativeTitles ?? [])];
  return titles.some((each) => nameKeyOf(withoutYear(each)) === nameKeyOf(withoutYear(series)));
}

async function matchByTitle(ctx: Context, viewer: Viewer, type: ItemType, request: MatchRequest) {
  const isWork = type === 'movie' || type === 'show';
  const text = {
    movie: request.title,
    show: request.title,
    season: request.parentTitle,
    episode: request.grandparentTitle,
  }[type];
  if (!text) return [];
  // For a season or an episode the year may be its own, and say little about the series'.
  const term = { text, year: isWork ? request.year : undefined };
  const shown = (works: Found[]) =>
    works.filter(
      (work) =>
        isShownTo(viewer, work) &&
        (request.includeAdult || !request.manual || !work.document.isAdult),
    );
  const named = shown(await findNamed(ctx, kindOf(type), term));
  const ids = idsIn(request, type);
  const candidates = await candidatesAmong(named, ids, request.manual, async () =>
    rank(shown(await searchWorks(ctx, kindOf(type), term)), term),
  );

  const order = orderNamed(request.episodeOrder);
  const items = [];
  for (const found of candidates.slice(0, isWork && request.manual ? undefined : 1)) {
    const needsEpisodes =
      found.id === undefined &&
      type !== 'movie' &&
      (!isWork || (request.includeChildren && !request.manual));
    items.push(
      ...pick(
        new Items(needsEpisodes ? await withEpisodes(ctx, found) : found, order, viewer),
        type,
        request,
      ),
    );
  }
  return items;
}

/** Of namesakes, the one that holds an id of the request comes first, even if it is not held. */
async function candidatesAmong(
  named: Found[],
  ids: (NamedId & { isOfWork: boolean })[],
  isManual: boolean,
  search: () => Promise<Found[]>,
): Promise<Found[]> {
  const ofParts = ids.filter(({ isOfWork }) => !isOfWork);
  const isMeant = ({ document }: Found) =>
    holdsAny(document, ids) || document.episodes.some((episode) => holdsAny(episode, ofParts));
  const isSettled = named.some(isMeant) || (named.length > 0 && ofParts.length === ids.length);
  const found = isSettled && !isManual ? named : await search();
  const others = isManual || named.length === 0 ? found : named;
  return [...new Set([...found.filter(isMeant), ...others])];
}

/** A source's search may ignore the year. Sorting is stable, so its order otherwise holds. */
function rank(works: Found[], term: { text: string; year?: number }): Found[] {
  const doubtOf = ({ document }: Found) =>
    (isWithinAYear(document, term.year) ? 0 : 2) +
    (titlesOf(document).some((each) => nameKeyOf(each) === nameKeyOf(term.text)) ? 0 : 1);
  return works.toSorted((a, b) => doubtOf(a) - doubtOf(b));
}

/** A match by title keeps nothing, so these are read and let go. */
async function withEpisodes(ctx: Context, found: Found): Promise<Found> {
  const ids = idsBehind('series', found.servedId);
  const { records, failures } = await gather(ctx, 'series', ids);
  const numbering = (ids.seriesdb ? tvdbNumberers : sourceNames).find(
    (source) => records[source]?.episodes,
  );
  if (!numbering && Object.keys(failures).length > 0) throw sourcesDown(failures);
  return numbering ? { ...found, document: compose(records, numbering, []).document } : found;
}

function pick(
  items: Items,
  type: ItemType,
  request: MatchRequest,
  named: { season?: number; episode?: number } = {},
) {
  const { includeChildren, index, parentIndex, date } = request;
  if (type === 'season') {
    const season = items.seasons.find(({ number }) => number === (index ?? named.season));
    return season ? [seasonItem(items, season, includeChildren)] : [];
  }
  if (type !== 'episode') return [workItem(items, includeChildren)];
  const place = { season: parentIndex ?? named.season, number: index ?? named.episode };
  const episode =
    items.episodes.find(
      ({ season, number }) => season === place.season && number === place.number,
    ) ??
    // A special that aired on the same day comes last.
    items.episodes
      .filter(({ airDate }) => date && airDate === date)
      .sort((a, b) => Number(!a.season) - Number(!b.season))[0];
  return episode ? [items.episode(episode)] : [];
}
