import { MB_BYTES } from '../../platform/units.shared.ts';

export const MAX_TORRENT_BYTES = 20 * MB_BYTES;
export const MAX_TORRENT_FILES = 200_000;
export const MAX_NFO_BYTES = MB_BYTES;
