export const kinds = ['series', 'film', 'collection'] as const;
export type Kind = (typeof kinds)[number];

/** Ids from here on are Homeport's own, for works that have none at TVDB or TMDB. */
export const FIRST_SYNTHETIC_ID = 1_000_000_000;

export const otherOrders = ['dvd', 'absolute', 'alternate', 'regional'] as const;
export const orders = ['official', ...otherOrders] as const;
export type Order = (typeof orders)[number];

export const orderNames: Record<Order, string> = {
  official: 'Aired Order',
  dvd: 'DVD Order',
  absolute: 'Absolute Order',
  alternate: 'Alternate Order',
  regional: 'Regional Order',
};

/** Where two give a field, the earlier wins. `imdb` gives nothing but its own rating. */
export const sourceNames = [
  'manual',
  'imdb',
  'seriesApi',
  'tvdb',
  'filmApi',
  'tmdb',
  'tvmaze',
] as const;
export type SourceName = (typeof sourceNames)[number];

export const sourceTitles: Record<SourceName, string> = {
  manual: 'Made by hand',
  imdb: 'IMDb',
  seriesApi: "Sonarr's series API",
  tvdb: 'TVDB',
  filmApi: "Radarr's film API",
  tmdb: 'TMDB',
  tvmaze: 'TVmaze',
};

/** The only ones that may number a series which has a TVDB id. They agree on every episode's id. */
export const tvdbNumberers: readonly SourceName[] = ['seriesApi', 'tvdb'];

export const raters = [
  'seriesdb',
  'filmdb',
  'titledb',
  'tvmaze',
  'metacritic',
  'rottenTomatoes',
  'trakt',
] as const;

export const pictureTypes = ['poster', 'background', 'banner', 'logo'] as const;

export const kindNames: Record<Kind, string> = {
  series: 'Series',
  film: 'Film',
  collection: 'Collection',
};
