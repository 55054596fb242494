// Where the sources' language codes are not ISO's.

import { threeLetterLanguage } from '../catalogue/locales.ts';
import { textOf } from './wire.ts';

const TVDB_VARIANTS: Record<string, string | undefined> = { 'pt-BR': 'pt', 'zh-TW': 'zhtw' };

export const asTvdbLanguage = (tag: string) => TVDB_VARIANTS[tag] ?? threeLetterLanguage(tag);

/** To TVDB, and the series API that repeats it, `por` is Portugal's Portuguese and `pt` Brazil's. */
export const fromTvdbLanguage = (code: unknown) => (code === 'pt' ? 'pt-BR' : textOf(code));

/** TMDB, and the film API that repeats it, have `cn` for Cantonese. Radarr counts that as Chinese. */
export const fromTmdbLanguage = (code: unknown) => (code === 'cn' ? 'zh' : textOf(code));
