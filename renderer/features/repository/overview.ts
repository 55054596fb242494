import { MINUTE_MS, SECOND_MS } from '../../../server/platform/units.shared.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';

export type Overview = Answer<'GET /api/v1/admin/repo'>;

const isUnsettled = ({ index }: Overview) =>
  index.state === 'waiting' || index.state === 'building';

/** The repository as an admin sees it, followed closely while a new index is on its way. */
export function useOverview() {
  return useRead('GET /api/v1/admin/repo', {
    refreshMs: (overview) => (overview && isUnsettled(overview) ? 2 * SECOND_MS : MINUTE_MS),
  });
}
