import { z } from 'zod';
import type { ExternalIds } from './tables.ts';

/** A number, as a database writes it, or the address of the work's page there. */
const externalId = (spellings: RegExp, advice: string) =>
  z.union([z.number(), z.string()]).transform((given, issues) => {
    const [, ...found] = spellings.exec(String(given).trim()) ?? [];
    const id = Number(found.join(''));
    if (!(id > 0)) issues.addIssue(advice);
    return id;
  });

export const externalIdFields = {
  filmdbid: externalId(
    /^(\d{1,10})$|themoviedb\.org\/(?:movie|tv)\/(\d{1,10})(?!\d)/i,
    'Write a TMDB id, such as 10331.',
  ),
  seriesdbid: externalId(
    /^(\d{1,10})$|thetvdb\.com\/(?:dereferrer\/series\/|\?tab=series&id=)(\d{1,10})(?!\d)/i,
    'Write a TVDB id, such as 73587.',
  ),
  titledbid: externalId(
    /^(?:tt)?(\d{1,10})$|imdb\.com\/(?:\w\w\/)?title\/tt(\d{1,10})(?!\d)/i,
    'Write an IMDb id, such as tt0063350.',
  ),
};

export const externalIdSynonyms = {
  filmdbId: 'filmdbid',
  tmdbid: 'filmdbid',
  seriesdbId: 'seriesdbid',
  tvdbid: 'seriesdbid',
  titledbId: 'titledbid',
  imdbid: 'titledbid',
};

export const externalIdsView = z.object({
  filmdbid: z.int().nullable().describe('TMDB.'),
  seriesdbid: z.int().nullable().describe('TVDB.'),
  titledbid: z.string().nullable().describe('IMDb, with its tt.'),
});

export const imdbDigits = (id: number) => String(id).padStart(7, '0');

export const presentIds = ({ filmdbId, seriesdbId, titledbId }: ExternalIds) => ({
  filmdbid: filmdbId,
  seriesdbid: seriesdbId,
  titledbid: titledbId === null ? null : `tt${imdbDigits(titledbId)}`,
});
