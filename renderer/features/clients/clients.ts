import type { Answer, Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';

const CALLERS_REFRESH_MS = 3000;

export type Door = Answer<'GET /api/v1/admin/clients/door'>;
export type Caller = Item<'GET /api/v1/admin/clients/callers'>;
export type AllowedAddress = Item<'GET /api/v1/admin/clients/addresses'>;

export const surfaceNames: Record<Caller['surface'], string> = {
  series: 'Series API',
  film: 'Film API',
  mediaserver: 'Plex provider',
};

export const useDoor = () => useRead('GET /api/v1/admin/clients/door');

export const useCallers = () =>
  useRead('GET /api/v1/admin/clients/callers', { refreshMs: CALLERS_REFRESH_MS });

export const needsAllowing = ({ refusal, isListed }: Caller) =>
  refusal === 'address_not_allowed' && !isListed;
