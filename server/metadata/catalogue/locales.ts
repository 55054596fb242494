import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js';
import { iso6392 } from 'iso-639-2/2.js';
import { iso6392BTo1 } from 'iso-639-2/2b-to-1.js';
import { iso6392TTo1 } from 'iso-639-2/2t-to-1.js';

const inverted = (table: Record<string, string>) =>
  new Map(Object.entries(table).map(([key, value]) => [value, key]));

/** Of a language's two long codes, Sonarr knows the later: `fra`, not `fre`. */
const longLanguages = inverted({ ...iso6392BTo1, ...iso6392TTo1 });
const shortCountries = inverted(iso31661Alpha2ToAlpha3);
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** `eng`, `EN_us` and TVDB's `zhtw` as `en`, `en-US` and `zh-TW`. Nothing, if it names no language. */
export function languageTagOf(code: string): string | undefined {
  const [, base, region] = /^([a-z]{2,3}?)(?:[-_]?([a-z]{2}))?$/i.exec(code.trim()) ?? [];
  const [, plain = base] = /^([a-z]{2,3})[-_]/i.exec(code.trim()) ?? [];
  if (!plain) return undefined;
  const { language } = new Intl.Locale(plain);
  if (!language || language === 'und' || !languageNames.of(language)) return undefined;
  return region ? `${language}-${region.toUpperCase()}` : language;
}

/** `Japanese` as `ja`. Where ICU and ISO differ, as over Bangla and Bengali, either name will do. */
export const languageNamed = (name: string) =>
  [...longLanguages.keys()].find((code) => languageNames.of(code) === name) ??
  iso6392.find((each) => each.name.split('; ').includes(name))?.iso6391;

export const baseOf = (tag: string) => tag.split('-')[0] ?? tag;

export const threeLetterLanguage = (tag: string) => longLanguages.get(baseOf(tag)) ?? baseOf(tag);

export function countryCodeOf(code: string): string | undefined {
  const upper = code.trim().toUpperCase().replace(/^UK$/, 'GB');
  return Object.hasOwn(iso31661Alpha2ToAlpha3, upper) ? upper : shortCountries.get(upper);
}

export const threeLetterCountry = (code: string) => iso31661Alpha2ToAlpha3[code]?.toLowerCase();
