import { z } from 'zod';
import { line, paragraph } from '../../platform/http/schemas.ts';
import { utcText } from './air-times.ts';
import { countryCodeOf, languageTagOf } from './locales.ts';

/** The managers read every number as a signed 32-bit one. */
const MAX_ID = 2 ** 31 - 1;

/** Sources send numbers as text too. */
const numeric = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess(
    (given: number | string) => (typeof given === 'string' && given.trim() ? Number(given) : given),
    schema,
  );

export const positive = numeric(z.int().min(1).max(MAX_ID));
export const ordinal = numeric(z.int().min(0).max(MAX_ID));
export const amount = numeric(z.number().min(0));
export const year = numeric(z.int().min(1800).max(2999));
export const name = line(500).min(1);
export const text = paragraph(20_000).min(1);

export const webAddress = line(2000).refine(
  (address) => /^https?:\/\//i.test(address) && URL.canParse(address),
  'Write a web address that starts with https:// or http://.',
);

/** Also 2026/3/31 and 31.3.2026, but no spelling in which day and month could be confused. */
const isoSpelling = (given: string) =>
  given
    .replace(/^(\d\d?)\.(\d\d?)\.(\d{4})$/, '$3-$2-$1')
    .replace(
      /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?$/,
      (_, year: string, month: string, date: string) =>
        [year, month.padStart(2, '0'), date.padStart(2, '0')].join('-'),
    );

/** The calendar day as written. A time after it is cut off, never converted. */
export const day = z
  .string()
  .trim()
  .overwrite(isoSpelling)
  .pipe(z.iso.date('Write a date as 2026-03-31.'))
  .refine((date) => date >= '1800', 'Write a date after 1800.');

export const moment = z.iso
  .datetime({ offset: true })
  .transform((given) => utcText(Date.parse(given)))
  .pipe(z.iso.datetime());

export const timeOfDay = z
  .string()
  .trim()
  .overwrite((given) => given.padStart(5, '0'))
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Write a time as 20:30.');

const converted = (convert: (given: string) => string | undefined, advice: string) =>
  z
    .string()
    .refine((given) => convert(given) !== undefined, advice)
    .overwrite((given) => convert(given) ?? given);

function timeZoneOf(given: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: given.trim() }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

export const language = converted(languageTagOf, 'Write a language code, such as en or pt-BR.');
export const country = converted(countryCodeOf, 'Write a country code, such as US or FR.');
export const timeZone = converted(timeZoneOf, 'Write a time zone, such as America/New_York.');

export const imdbId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^tt\d{7,10}$/, 'Write an IMDb id, such as tt0063350.');
