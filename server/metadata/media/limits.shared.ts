import { MB_BYTES } from '../../platform/units.shared.ts';

export const MAX_MEDIA_BYTES = 30 * MB_BYTES;
