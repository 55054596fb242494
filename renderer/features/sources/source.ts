import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import type { OutsideSource } from './setting-keys.ts';

export type Source = Item<'GET /api/v1/admin/sources'>;

export const useSources = () => useRead('GET /api/v1/admin/sources', { refreshMs: MINUTE_MS });

export const isInUse = ({ isEnabled, hasKey }: Source) => isEnabled && hasKey !== false;

interface About {
  gives: string;
  /** In the words that the source's terms ask for. */
  credit?: { text: string; site: string };
  keyPage?: string;
}

export const aboutSources: Record<OutsideSource, About> = {
  seriesApi: { gives: 'Series with TVDB’s numbering, as Sonarr itself gets them.' },
  filmApi: { gives: 'Films and collections from TMDB, as Radarr itself gets them.' },
  tvmaze: {
    gives: 'Air times and missing details of series, and series that TVDB lacks.',
    credit: { text: 'Data from TVmaze, licensed under CC BY-SA.', site: 'https://www.tvmaze.com' },
  },
  tmdb: {
    gives: 'Translations, pictures and credits, for films and series.',
    credit: {
      text: 'This product uses the TMDB API but is not endorsed or certified by TMDB.',
      site: 'https://www.themoviedb.org',
    },
    keyPage: 'https://www.themoviedb.org/settings/api',
  },
  tvdb: {
    gives: 'Series with their translations and episode orders, at first hand.',
    credit: { text: 'Metadata provided by TheTVDB.', site: 'https://thetvdb.com' },
    keyPage: 'https://thetvdb.com/api-information',
  },
  imdb: {
    gives: 'Ratings, imported weekly. For personal, non-commercial use only.',
    credit: {
      text: 'Information courtesy of IMDb. Used with permission.',
      site: 'https://www.imdb.com',
    },
  },
};
