import { humanize } from '../../ui/format.ts';

const functions: Record<string, string> = {
  caps: 'Capabilities',
  search: 'Search',
  tvsearch: 'TV search',
  movie: 'Film search',
  music: 'Music search',
  book: 'Book search',
  unknown: 'Unknown request',
};

const errors: Record<string, string> = {
  bad_key: 'Wrong key',
  torznab_blocked: 'Blocked',
};

export const describeFunction = (name: string) => functions[name] ?? humanize(name);
export const describeError = (code: string) => errors[code] ?? humanize(code);
