import {
  DAY_MS,
  HOUR_MS,
  MINUTE_MS,
  SECOND_MS,
  sizeWriterOf,
} from '../../server/platform/units.shared.ts';

/** The ways of a locale, or of the browser if the tag is empty. */
export function formatsOf(tag: string) {
  const locales = tag ? [tag] : [];
  return {
    tag,
    dateAndTime: new Intl.DateTimeFormat(locales, { dateStyle: 'medium', timeStyle: 'medium' }),
    dateAlone: new Intl.DateTimeFormat(locales, { dateStyle: 'medium' }),
    day: new Intl.DateTimeFormat(locales, { dateStyle: 'medium', timeZone: 'UTC' }),
    shortDay: new Intl.DateTimeFormat(locales, { month: 'short', day: 'numeric', timeZone: 'UTC' }),
    weekday: new Intl.DateTimeFormat(locales, { weekday: 'short', timeZone: 'UTC' }),
    number: new Intl.NumberFormat(locales),
    compact: new Intl.NumberFormat(locales, {
      notation: 'compact',
      maximumSignificantDigits: 3,
      roundingMode: 'trunc',
    }),
    size: sizeWriterOf(locales),
  };
}

let formats = formatsOf('');

/** Decides how every date and number is written from now on. */
export function setLocale(tag: string): void {
  if (tag !== formats.tag) formats = formatsOf(tag);
}

/** The account's language, or else the browser's, the best first. */
export const readersLanguages = () => (formats.tag ? [formats.tag] : navigator.languages);

// Its words stand within English sentences, so it does not follow the locale.
const relative = new Intl.RelativeTimeFormat('en');

export const formatTime = (iso: string) => formats.dateAndTime.format(new Date(iso));
export const formatDate = (iso: string) => formats.dateAlone.format(new Date(iso));
/** A calendar day such as `2026-03-31`, which is that day in every time zone. */
export const formatDay = (day: string) => formats.day.format(new Date(day));
/** For an axis: `31 Mar`, and `Tue`. */
export const formatShortDay = (day: string | number) => formats.shortDay.format(new Date(day));
export const formatWeekday = (day: string) => formats.weekday.format(new Date(day));
export const formatNumber = (amount: number) => formats.number.format(amount);
/** `12.5K`, and never more than there is. */
export const formatCompact = (amount: number) => formats.compact.format(amount);
export const formatBytes = (bytes: number) => formats.size(bytes);

/** `5 minutes ago` or `in 3 hours`, and the date for what is more than a week away. */
export function formatRelative(iso: string, nowMs: number): string {
  const ms = Date.parse(iso) - nowMs;
  const distance = Math.abs(ms);
  if (distance < MINUTE_MS) return ms > 5 * SECOND_MS ? 'within a minute' : 'just now';
  if (distance < HOUR_MS) return relative.format(Math.trunc(ms / MINUTE_MS), 'minute');
  if (distance < DAY_MS) return relative.format(Math.trunc(ms / HOUR_MS), 'hour');
  return distance < 7 * DAY_MS ? relative.format(Math.trunc(ms / DAY_MS), 'day') : formatDate(iso);
}

export function formatDuration(ms: number): string {
  if (ms < SECOND_MS) return `${ms} ms`;
  if (ms < MINUTE_MS) return `${formatNumber(Number((ms / SECOND_MS).toFixed(1)))} s`;
  const whole = (unitMs: number) => Math.floor(ms / unitMs);
  const rest = (ofMs: number, unitMs: number, unit: string) =>
    ms % ofMs < unitMs ? '' : ` ${Math.floor((ms % ofMs) / unitMs)} ${unit}`;
  if (ms < HOUR_MS) return `${whole(MINUTE_MS)} min${rest(MINUTE_MS, SECOND_MS, 's')}`;
  if (ms < 2 * DAY_MS) return `${whole(HOUR_MS)} h${rest(HOUR_MS, MINUTE_MS, 'min')}`;
  return `${count(whole(DAY_MS), 'day')}${rest(DAY_MS, HOUR_MS, 'h')}`;
}

/** `1 app` or `1,200 apps`. */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

export { humanize } from '../../server/platform/describe-data.shared.ts';
