import { wordsOf } from '../../platform/database/full-text.shared.ts';
import type { Work } from './record.ts';

/** Alike for titles that differ only in case, accents, spaces or punctuation. */
export const nameKeyOf = (title: string) => wordsOf(title).join('') || title;

/** A source tells namesakes apart as `Harbour (2019)`, and people ask for them without that. */
export const withoutYear = (title: string) => title.replace(/(?<=.) \(\d{4}\)$/, '');

/** In every language. */
export function titlesOf({ title, originalTitle, translations = {} }: Work): string[] {
  const translated = Object.values(translations).flatMap((texts) => texts?.title ?? []);
  return [...new Set([title, withoutYear(title), originalTitle ?? title, ...translated])];
}
