import type { TranslatedField } from './fields.ts';
import { baseOf } from './locales.ts';
import type { Translations, Work } from './record.ts';
import type { WorkColumns } from './tables.ts';

type Texts = Partial<Record<TranslatedField, string>> & { translations?: Translations };

/** Reads a work's, season's or episode's text in the first language that has it, or as stored. */
export function readerOf(
  { language: own }: Pick<Work, 'language'>,
  languages: (string | undefined)[],
) {
  const wanted = [...languages.filter((tag) => tag !== undefined), 'en'];
  return (part: Texts, field: TranslatedField): string | undefined => {
    const { translations = {} } = part;
    for (const tag of wanted) {
      const base = baseOf(tag);
      const found =
        translations[tag]?.[field] ??
        translations[base]?.[field] ??
        (base === baseOf(own) ? part[field] : undefined) ??
        inAnyVariant(translations, base, field);
      if (found !== undefined) return found;
    }
    return part[field];
  };
}

export type TextReader = ReturnType<typeof readerOf>;

/** A work's title from its row alone. */
export const titleIn = (
  languages: string[],
  { title, naming }: Pick<WorkColumns, 'title' | 'naming'>,
) => readerOf(naming, languages)({ title, ...naming }, 'title') ?? title;

/** `fr-FR` before `fr-CA`. */
function inAnyVariant(translations: Translations, base: string, field: TranslatedField) {
  const variants = Object.keys(translations).filter((tag) => baseOf(tag) === base);
  const home = `${base}-${base.toUpperCase()}`;
  return [home, ...variants].map((tag) => translations[tag]?.[field]).find(Boolean);
}

/** Every language that the work has a text in, its own first. */
export function languagesOf(work: Work): string[] {
  const translated = Object.entries(work.translations ?? {}).filter(
    ([, texts]) => texts?.title ?? texts?.overview,
  );
  return [...new Set([work.language, ...translated.map(([tag]) => tag)])];
}

const ENGLISH = { season: 'Season', episode: 'Episode' };
const PART_WORDS = new Map(
  Object.entries({
    en: ENGLISH,
    fr: { season: 'Saison', episode: 'Épisode' },
    de: { season: 'Staffel', episode: 'Folge' },
    es: { season: 'Temporada', episode: 'Episodio' },
    it: { season: 'Stagione', episode: 'Episodio' },
    pt: { season: 'Temporada', episode: 'Episódio' },
    nl: { season: 'Seizoen', episode: 'Aflevering' },
  }),
);

export const partWordsIn = (tag: string) => PART_WORDS.get(baseOf(tag)) ?? ENGLISH;

const SEASON_WORDS = [...PART_WORDS.values()].map(({ season }) => season);
const ONLY_A_NUMBER = new RegExp(`^(?:Series|${SEASON_WORDS.join('|')})?\\s*\\d+$`, 'i');

export const unlessOnlyNumbered = (title: string | undefined) =>
  title && ONLY_A_NUMBER.test(title) ? undefined : title;
