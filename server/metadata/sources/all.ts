import { filmApi } from './film-api.ts';
import { seriesApi } from './series-api.ts';
import type { Source } from './source.ts';

/** In the order in which they are asked. */
export const sources: Source[] = [seriesApi, filmApi];
