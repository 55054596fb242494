import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { noteAsked } from '../catalogue/asks.ts';
import { compose, episodePart, seasonPart, WHOLE_WORK } from '../catalogue/compose.ts';
import { episodesIn, ordersOf, seasonsIn } from '../catalogue/episodes.ts';
import { episodeFields, fieldsByKind, seasonFields } from '../catalogue/fields.ts';
import { readLocks, readRecords, requireWork } from '../catalogue/find.ts';
import { sourcesIn } from '../catalogue/merge.ts';
import type { Work } from '../catalogue/record.ts';
import { type Order, orders, raters, sourceNames } from '../catalogue/terms.shared.ts';
import { languagesOf, readerOf } from '../catalogue/texts.ts';
import { numberersOf } from '../corrections/edits.ts';
import { lockView, presentLock } from '../corrections/views.ts';
import { mediaLinker } from '../media/addresses.ts';
import { presentSummary, selectWorks, workSummary } from './list.ts';

const MEDIA_FIELDS = ['poster', 'background', 'banner', 'logo', 'theme', 'image'];
const source = z.enum(sourceNames);
const texts = z.object({ title: z.string(), overview: z.string() }).partial();

export const workDetail = workSummary.extend({
  slug: z.string(),
  ids: z
    .object({
      seriesdb: z.int(),
      filmdb: z.int(),
      titledb: z.string(),
      tvmaze: z.int(),
      mal: z.array(z.int()),
      anilist: z.array(z.int()),
    })
    .partial(),
  sources: z.array(source),
  numbering: source.nullable(),
  numberers: z.array(source).describe('Those that could number it.'),
  orders: z.array(z.enum(orders)),
  language: z.string().describe('Of the plain title and overview.'),
  fields: z.array(
    z.object({
      field: z.string(),
      value: z.unknown().describe('As served.'),
      sourceValue: z.unknown().describe('As it would be without a lock.'),
      source: source.nullable(),
      isLocked: z.boolean().describe('For every language.'),
      preview: z.string().optional().describe('Where Homeport serves this picture or theme.'),
    }),
  ),
  translations: z.array(
    texts.extend({
      language: z.string(),
      unlocked: texts.describe('As they would be without any lock.'),
    }),
  ),
  ratings: z.partialRecord(z.enum(raters), z.object({ value: z.number(), count: z.int() })),
  certifications: z.record(z.string(), z.string().optional()),
  locks: z.array(lockView).describe("The work's own, without its seasons' and episodes'."),
});

export async function presentDetail(ctx: Context, id: number) {
  const held = await requireWork(ctx, id);
  noteAsked(ctx, held);
  const row = await selectWorks(ctx).where('id', '=', id).executeTakeFirstOrThrow();
  const records = await readRecords(ctx, id);
  const { document: unlocked, origins } = compose(records, held.numbering, []);
  const { document: work } = held;
  const link = mediaLinker(ctx);

  const names = Object.keys(fieldsByKind[held.kind]) as (keyof (typeof fieldsByKind)[
    'series' | 'film'])[];
  const fields = names.map((field) => {
    const value = work[field] ?? null;
    return {
      field,
      value,
      sourceValue: unlocked[field] ?? null,
      source: origins[field] ?? null,
      isLocked: work.locked.includes(field),
      preview: MEDIA_FIELDS.includes(field) && typeof value === 'string' ? link(value) : undefined,
    };
  });
  const translations = languagesOf(work).map((language) => {
    const read = readerOf(work, [language]);
    const textsOf = (of: Work) => ({ title: read(of, 'title'), overview: read(of, 'overview') });
    return { language, ...textsOf(work), unlocked: textsOf(unlocked) };
  });
  return {
    ...presentSummary(ctx, row),
    ids: work.ids,
    sources: sourcesIn(records),
    numberers: numberersOf(held, records),
    orders: held.kind === 'series' ? ordersOf(work) : [],
    language: work.language,
    fields,
    translations,
    ratings: work.ratings ?? {},
    certifications: work.certifications ?? {},
    locks: (await readLocks(ctx, id)).filter(({ part }) => part === WHOLE_WORK).map(presentLock),
  };
}

const seasonValues = z.object(seasonFields).partial();
const episodeValues = z.object(episodeFields).partial().required({ season: true, number: true });
const corrected = { preview: z.string().optional(), locks: z.array(lockView) };

export const episodeList = z.object({
  seasons: z.array(
    seasonValues.extend({
      ...corrected,
      number: z.int(),
      unlocked: seasonValues.optional().describe('As it would be without any lock.'),
    }),
  ),
  episodes: z.array(
    episodeValues.extend({
      ...corrected,
      key: z.string(),
      isManual: z.boolean(),
      airDateUtc: z.string().optional(),
      unlocked: episodeValues
        .optional()
        .describe('As it would be without its locks, if it has any.'),
    }),
  ),
  strayLocks: z.array(lockView).describe('On episodes that the source no longer lists.'),
});

/** In the aired order, hidden episodes are listed too. */
export async function presentEpisodes(ctx: Context, id: number, order: Order) {
  const { document: work, numbering } = await requireWork(ctx, id);
  const { document: unlocked } = compose(await readRecords(ctx, id), numbering, []);
  const locks = await readLocks(ctx, id);
  const locksOn = Map.groupBy(locks, ({ part }) => part);
  const link = mediaLinker(ctx);
  const parts = new Set(work.episodes.map(({ key }) => episodePart(key)));
  const unlockedSeasons = seasonsIn(unlocked, order);
  return {
    seasons: seasonsIn(work, order).map((season) => ({
      ...season,
      unlocked: unlockedSeasons.find(({ number }) => number === season.number),
      preview: link(season.poster),
      locks:
        order === 'official' ? (locksOn.get(seasonPart(season.number)) ?? []).map(presentLock) : [],
    })),
    episodes: (order === 'official' ? work.episodes : episodesIn(work, order)).map((episode) => {
      const own = locksOn.get(episodePart(episode.key));
      return {
        ...episode,
        isManual: episode.ids.manual !== undefined,
        preview: link(episode.image),
        locks: (own ?? []).map(presentLock),
        unlocked: own && unlocked.episodes.find(({ key }) => key === episode.key),
      };
    }),
    strayLocks: locks
      .filter(({ part }) => part.startsWith(episodePart('')) && !parts.has(part))
      .map(presentLock),
  };
}
