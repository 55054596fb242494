import { Badge } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { count } from '../../ui/format.ts';
import type { WorkSummary } from './work.ts';

export function StateBadges({ work }: { work: WorkSummary }) {
  return (
    <>
      {work.hasHeldRefresh && <Badge color="yellow">Refresh held</Badge>}
      {work.failure && <Badge color="red">Refresh failed</Badge>}
      {!work.isEnabled && <Badge color="gray">Switched off</Badge>}
      {work.isManual && <Badge color="gray">Made by hand</Badge>}
      {work.isAdult && <Badge color="gray">For adults</Badge>}
      {work.lockCount > 0 && (
        <Badge leftSection={<IconLock aria-hidden size={12} />}>
          {count(work.lockCount, 'lock')}
        </Badge>
      )}
    </>
  );
}
