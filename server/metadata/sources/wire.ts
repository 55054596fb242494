import { z } from 'zod';

// A source's shape names only what must be there. `sourceRecord` judges the values.

/** An object with at least these fields, whose others read as `unknown`. */
export const having = z.looseObject;

export type Fields = Record<string, unknown>;

export const wireId = z.coerce.number().int().positive();

export const anyObject = having({});

/** A list that may be absent or null. Anything else in its place is the wrong shape. */
export const maybeList = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const objects = maybeList(anyObject);

export const maybeObject = anyObject.nullish().transform((fields) => fields ?? {});

export const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** Finds the address of a type's first picture, in lists whose entries have these two fields. */
export const pictureFinder =
  (typeField: string, urlField: string) => (images: Fields[], type: string) =>
    images.find((image) => textOf(image[typeField]).toLowerCase() === type)?.[urlField];

/** Of entries with one key, the first. */
export function keyedBy<Item>(items: Item[], entryOf: (item: Item) => [unknown, unknown]) {
  return Object.fromEntries(
    items
      .map(entryOf)
      .reverse()
      .map(([key, value]) => [textOf(key), value]),
  );
}

/** The items of a search or a list that have the shape. One bad one does not cost the rest. */
export const thoseShaped = <Item extends z.ZodType>(item: Item) =>
  z.array(z.unknown()).transform((items) =>
    items.flatMap((each) => {
      const { success, data } = item.safeParse(each);
      return success ? [data] : [];
    }),
  );
