import { z } from 'zod';
import { DAY_MS } from '../units.shared.ts';

const MAX_PAGE_ITEMS = 200;

/** An id in a path or a query. */
export const rowId = z.coerce.number().int().positive();

/** A yes or no in a query or a form: `true`, `1`, `on` and their opposites, in any case. */
export const flag = z.string().trim().pipe(z.stringbool());

/** A time in an answer. */
export const instant = z.iso.datetime();

export function isoTime(ms: number): string;
export function isoTime(ms: number | null): string | null;
export function isoTime(ms: number | null): string | null {
  return ms === null ? null : new Date(ms).toISOString();
}

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+ -]\d\d:?\d\d)?)?$/i;

/** One end of a range of time, as milliseconds. A bare date stands for that whole day, in UTC. */
export const timeBound = (end: 'start' | 'end') =>
  z
    .string()
    .trim()
    .transform((text, issues) => {
      const [, date, time, zone = 'Z'] = ISO_TIME.exec(text) ?? [];
      // An unescaped plus in a query arrives as a space.
      const ms = Date.parse(`${date ?? ''}T${time ?? '00:00'}${zone.replace(' ', '+')}`);
      // Date.parse takes the 30th of February for a day in March.
      if (Number.isNaN(ms) || !z.regexes.date.test(date ?? '')) {
        issues.addIssue('Write a date as 2026-03-31, or a time as 2026-03-31T14:00:00Z.');
      }
      return time === undefined && end === 'end' ? ms + DAY_MS - 1 : ms;
    });

/** Evens out text as people paste it: any line ending, and no BOM, terminal colours or other controls. */
function tidy(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t](?:\[[\d;]*m)?|\uFEFF/gu, '')
    .trim();
}

/** Text of any number of lines. */
export const paragraph = (maxLength: number) => z.string().overwrite(tidy).max(maxLength);

/** Text of one line. */
export const line = (maxLength: number) =>
  z
    .string()
    .overwrite((text) => tidy(text).replace(/\s+/g, ' '))
    .max(maxLength);

/** A link that a page can safely offer, or nothing. */
export const webLink = line(2000).refine(
  (text) => text === '' || (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)),
  'Write a web address that starts with https:// or http://.',
);

/** The address that something of ours is reached at, without a trailing slash, or nothing. */
export const baseAddress = webLink
  .refine((text) => !/[?#@]/.test(text), 'Leave out any password, query or fragment.')
  .overwrite((text) => (URL.parse(text)?.href ?? text).replace(/\/+$/, ''));

/** A page of the console to go on to. Anyone can write a link, so it may lead nowhere else. */
export const consolePath = (fallback: string) =>
  z
    .string()
    .max(1000)
    .regex(/^\/(?![/\\])[!-~]*$/)
    .catch(fallback)
    .describe('The page of the console to go on to.');

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});

/** The shape of every list. `total` counts all pages. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), total: z.int() });

/** A list whose rows are not all counted. */
export const longListOf = <Item extends z.ZodType>(item: Item) =>
  listOf(item).extend({
    totalIsExact: z.boolean().describe('If not, there are more: counting stops past the page.'),
  });

export const wholeList = <Item>(items: Item[]) => ({ items, total: items.length });

/** For a presenter of lists that was given one row. */
export function only<Item>([item]: Item[]): Item {
  if (item === undefined) throw new Error('One row was presented as none.');
  return item;
}
