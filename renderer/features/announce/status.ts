import { SECOND_MS } from '../../../server/platform/units.shared.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';

export type Status = Answer<'GET /api/admin/debug/tracker-status'>;

export const LIVE_REFRESH_MS = 3 * SECOND_MS;

export const NOT_SAVING =
  'Announces cannot be saved. They are kept in memory until they can, so leave Homeport running, and check that its disk has room.';

export const useStatus = () =>
  useRead('GET /api/admin/debug/tracker-status', { refreshMs: LIVE_REFRESH_MS });
