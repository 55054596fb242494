import { z } from 'zod';
import { episodeFields, MAX_LIST_ITEMS, person, seasonFields, workFields } from './fields.ts';
import { orders, otherOrders, pictureTypes, raters } from './terms.shared.ts';
import {
  amount,
  country,
  day,
  imdbId,
  language,
  moment,
  name,
  ordinal,
  positive,
  text,
  webAddress,
} from './values.ts';

const MAX_EPISODES = 50_000;

// Sources write "unknown" as null, "", 0 or nonsense. Whatever is not a good value is left out.

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const goodItemsOf = <Item extends z.ZodType>(item: Item) =>
  lenient(
    z.array(z.unknown()).transform((given) => {
      const good = given
        .slice(0, MAX_LIST_ITEMS)
        .flatMap((each) => item.safeParse(each).data ?? []);
      return good.length > 0 ? (good as z.output<Item>[]) : undefined;
    }),
  );

const goodEntriesOf = <Key extends string, Value>(key: z.ZodType<Key>, value: z.ZodType<Value>) =>
  lenient(
    z.record(z.string(), z.unknown()).transform((given) => {
      const entry = z.tuple([key, value]);
      const good = Object.entries(given).flatMap((each) => {
        const { data } = entry.safeParse(each);
        return data ? [data] : [];
      });
      return Object.fromEntries(good) as Partial<Record<Key, Value>>;
    }),
  );

type Lenient<Shape extends Record<string, z.ZodType>> = {
  [Key in keyof Shape]: ReturnType<typeof lenient<Shape[Key]>>;
};

function lenientShape<Shape extends Record<string, z.ZodType>>(shape: Shape) {
  const entries = Object.entries(shape).map(([key, schema]) => [
    key,
    schema instanceof z.ZodArray ? goodItemsOf(schema.element as z.ZodType) : lenient(schema),
  ]);
  return Object.fromEntries(entries) as Lenient<Shape>;
}

const idShape = { seriesdb: positive, filmdb: positive, titledb: imdbId, tvmaze: positive };
const animeIds = { mal: z.array(positive), anilist: z.array(positive) };
export const strictIds = z.strictObject(idShape).partial();

const ids = z.object(lenientShape({ ...idShape, ...animeIds, tvrage: positive })).prefault({});
const rating = z.object({ value: amount.pipe(z.number().gt(0).max(100)), count: ordinal.catch(0) });
const ratings = goodEntriesOf(z.enum(raters), rating);
const translations = goodEntriesOf(
  language,
  z.object(lenientShape({ title: name, overview: text })),
);
const place = z.object({ season: ordinal, number: ordinal });
const people = goodItemsOf(z.object({ ...lenientShape(person.shape), name }));

const season = z.object({ ...lenientShape(seasonFields), number: ordinal, translations });

/** Without its place in the aired order, an episode fails the whole record: a list is never short. */
const episode = z.object({
  ...lenientShape(episodeFields),
  ...place.shape,
  ids: z.object(lenientShape({ ...idShape, manual: positive })).prefault({}),
  places: goodEntriesOf(z.enum(otherOrders), place),
  airDateUtc: lenient(moment),
  /** For Sonarr, which does not ask whose it is. */
  rating: lenient(rating),
  ratings,
  /** Its guests. */
  cast: people,
  crew: people,
  translations,
});

const summary = z.object({
  ...lenientShape(workFields),
  ids,
  cast: people,
  crew: people,
  /** Of the title, overview and tagline. */
  language: language.catch('en'),
  slug: lenient(z.string().regex(/^[^\s/?#]{1,200}$/)),
  translations,
  ratings,
  certifications: goodEntriesOf(country, name),
  releases: goodEntriesOf(
    country,
    z.object(lenientShape({ cinema: day, digital: day, physical: day })),
  ),
  /** Besides the lead picture of each type. */
  pictures: goodItemsOf(z.object({ type: z.enum(pictureTypes), url: webAddress })),
});

/** All that one source says about one work. */
export const sourceRecord = summary.extend({
  seasons: goodItemsOf(season),
  episodes: z.array(episode).max(MAX_EPISODES).optional(),
  /** Orders that the source offers, and failed to give. */
  unreadOrders: lenient(z.array(z.enum(orders))),
  /** A collection's films. */
  parts: goodItemsOf(summary.extend({ title: name })),
});

export type SourceRecord = z.output<typeof sourceRecord>;
export type Ids = SourceRecord['ids'];
export type Season = z.output<typeof season>;
export type EpisodeRecord = z.output<typeof episode>;
export type Place = z.output<typeof place>;
export type Rating = z.output<typeof rating>;
export type Translations = NonNullable<SourceRecord['translations']>;

/** A record as a source maps it: the names are checked here, and the values by `sourceRecord`. */
export type Draft<Shape = SourceRecord> = { [Key in keyof Shape]?: unknown };

/** The same in every order, and across refreshes. Locks hold on to it. */
export type Episode = EpisodeRecord & { key: string };

/** A work as it is served: its sources merged, and its locks applied. */
export interface Work extends Omit<SourceRecord, 'title' | 'seasons' | 'episodes'> {
  title: string;
  seasons: Season[];
  /** In aired order, hidden ones included. */
  episodes: Episode[];
  /** The fields that are locked for every language and country. */
  locked: string[];
}
