import { Badge } from '@mantine/core';
import { count } from '../../ui/format.ts';
import { LockedBadge } from './fields/lock-buttons.tsx';
import type { WorkSummary } from './work.ts';

export function StateBadges({ work }: { work: WorkSummary }) {
  return (
    <>
      {work.hasHeldRefresh && <Badge color="yellow">Refresh held</Badge>}
      {work.failure && <Badge color="red">Refresh failed</Badge>}
      {!work.isEnabled && <Badge color="gray">Switched off</Badge>}
      {work.isManual && <Badge color="gray">Made by hand</Badge>}
      {work.isAdult && <Badge color="gray">For adults</Badge>}
      {work.lockCount > 0 && <LockedBadge>{count(work.lockCount, 'lock')}</LockedBadge>}
    </>
  );
}
