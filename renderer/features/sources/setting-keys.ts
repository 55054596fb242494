/** In the order of the page: those that need no key come first. */
export const outsideSources = ['seriesApi', 'filmApi', 'tvmaze', 'tmdb', 'tvdb', 'imdb'] as const;
export type OutsideSource = (typeof outsideSources)[number];

export const switchKeyOf = (name: OutsideSource) => `sources.${name}.enabled`;

const secondAddresses: Record<string, string> = {
  seriesApi: 'sources.seriesApi.servicesUrl',
  tmdb: 'sources.tmdb.pictureUrl',
};

export const addressKeysOf = (name: OutsideSource) =>
  [`sources.${name}.url`].concat(secondAddresses[name] ?? []);

export const LOCALE_KEYS = ['filmdb.language', 'filmdb.watchRegion'];
export const RESOLVER_KEY = 'sources.outsideResolver';
export const BUDGET_KEY = 'metadata.mediaBudgetMb';
export const FORGET_KEY = 'metadata.forgetAfterDays';

export const settingKeys = outsideSources
  .flatMap((name) => [switchKeyOf(name), ...addressKeysOf(name)])
  .concat(LOCALE_KEYS, RESOLVER_KEY, BUDGET_KEY, FORGET_KEY);
