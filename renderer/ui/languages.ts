import { canonicalLocale } from '../../server/apprepo/apps/locales.shared.ts';

const names = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });

// prettier-ignore
export const COMMON_TAGS = [
  'ar', 'bg', 'bn', 'ca', 'cs', 'da', 'de', 'el', 'en-GB', 'eo', 'es', 'et', 'eu', 'fa', 'fi', 'fr',
  'he', 'hi', 'hr', 'hu', 'id', 'it', 'ja', 'ko', 'lt', 'lv', 'nb', 'nl', 'pl', 'pt', 'pt-BR', 'ro',
  'ru', 'sk', 'sl', 'sr', 'sv', 'sw', 'ta', 'th', 'tr', 'uk', 'vi', 'zh-CN', 'zh-TW',
];

export const languageName = (tag: string) => names.of(tag) ?? tag;

export const commonLanguages = ['en', ...COMMON_TAGS].map(languageName).sort();

/** Intl cannot list its languages, so this tries every code of two letters that is not outdated. */
function twoLetterTags(): string[] {
  const letters = 'abcdefghijklmnopqrstuvwxyz'.split('');
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((tag) => new Intl.Locale(tag).language === tag);
}

/** The tag of a language given by its name or by any spelling of its tag. Empty if it is neither. */
export function languageTag(typed: string): string {
  const isNamed = (tag: string) => languageName(tag).toLowerCase() === typed.trim().toLowerCase();
  return (
    [...COMMON_TAGS, 'en-US'].find(isNamed) ??
    canonicalLocale(typed) ??
    twoLetterTags().find(isNamed) ??
    ''
  );
}

/** For a field that `languageTag` reads back: the name where that leads to this tag, else the tag. */
export const languageText = (tag: string) =>
  languageTag(languageName(tag)) === tag ? languageName(tag) : tag;

export const LANGUAGE_ADVICE = 'Pick a language from the list, or write its tag, such as pt-BR.';
