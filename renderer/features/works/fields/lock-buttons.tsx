import { Badge } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useChange } from '../../../app/api/use-change.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import type { LockAddress } from '../work.ts';

export function LockedBadge({ children = 'Locked' }: { children?: string }) {
  return <Badge leftSection={<IconLock aria-hidden size={12} />}>{children}</Badge>;
}

interface LiftButtonProps {
  workId: number;
  address: LockAddress;
  /** The field, as it stands within a sentence. */
  name: string;
  /** What is served afterwards. */
  children: ReactNode;
}

/** Asks first, since what was typed or uploaded goes with its lock. */
export function LiftButton({ workId, address, name, children }: LiftButtonProps) {
  const lift = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'The lock is lifted.' });
  return (
    <ConfirmButton
      label={`Lift the lock on ${name}`}
      icon={IconLock}
      iconOnly
      confirmLabel="Lift the lock"
      onConfirm={() => lift.run({ params: { id: workId }, body: { lift: [address] } })}
    >
      {children}
    </ConfirmButton>
  );
}
