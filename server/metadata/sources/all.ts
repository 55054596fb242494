import { filmApi } from './film-api.ts';
import { imdb } from './imdb/imdb.ts';
import { seriesApi } from './series-api.ts';
import type { Source } from './source.ts';
import { tmdb } from './tmdb/tmdb.ts';
import { tvdb } from './tvdb/tvdb.ts';
import { tvmaze } from './tvmaze.ts';

/** In the order in which they are asked. */
export const sources: Source[] = [imdb, seriesApi, tvdb, filmApi, tmdb, tvmaze];
