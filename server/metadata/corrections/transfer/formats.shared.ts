import { MB_BYTES } from '../../../platform/units.shared.ts';

export const LOCKS_FORMAT = 'homeport-locks';
export const LOCKS_VERSION = 1;

export const MAX_IMPORT_BYTES = 64 * MB_BYTES;
export const MAX_NFO_FILE_BYTES = MB_BYTES;

export const nfoParts = ['texts', 'facts', 'pictures', 'people'] as const;
export type NfoPart = (typeof nfoParts)[number];
export const usualNfoParts: NfoPart[] = ['texts', 'facts'];

/** Not the `._` twins that macOS leaves beside files. */
export const isNfoName = (path: string) => /\.nfo$/i.test(path) && !/(?:^|[/\\])\._/.test(path);
