import { Badge, Progress, Stack } from '@mantine/core';
import type { Item } from '../../app/api/contract.ts';
import { count, formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';

export type Obligation = Item<'GET /api/users/hnr'>;
export interface ObligationProps {
  obligation: Obligation;
}

export const states = {
  violation: { label: 'Hit-and-run', color: 'red' },
  warned: { label: 'Warned', color: 'yellow' },
  seeding: { label: 'Owed', color: 'blue' },
  completed: { label: 'Seeded enough', color: 'green' },
  exempt: { label: 'Exempt', color: 'gray' },
  cleared: { label: 'Cleared', color: 'gray' },
} satisfies Record<Obligation['state'], unknown>;

const isRunning = ({ state }: Obligation) => state === 'seeding' || state === 'warned';

/** Whether seeding still changes anything for the member. */
const isOwed = (obligation: Obligation) =>
  obligation.state === 'violation' || (isRunning(obligation) && obligation.isEnforced);

export function ObligationBadge({ obligation }: ObligationProps) {
  if (isRunning(obligation) && !obligation.isEnforced) {
    return <Badge color="gray">Not enforced</Badge>;
  }
  const { label, color } = states[obligation.state];
  return <Badge color={color}>{label}</Badge>;
}

/** Rounded down, so that the time never looks met before it is. */
const hoursIn = (seconds: number) => Math.floor(seconds / 360) / 10;

export function ObligationProgress({ obligation }: ObligationProps) {
  const { state, seedSeconds, requiredSeconds, graceHoursLeft } = obligation;
  if (!isOwed(obligation)) return null;
  return (
    <Stack gap={4} mt={6}>
      <Progress
        aria-label="Seed time"
        value={Math.min(100, (100 * seedSeconds) / requiredSeconds)}
        color={states[state].color}
      />
      <Hint>
        Seeded for {formatNumber(hoursIn(seedSeconds))} of {count(requiredSeconds / 3600, 'hour')}.{' '}
        {state === 'violation'
          ? 'Seeding the rest lifts the hit-and-run.'
          : `Staying away for ${count(graceHoursLeft, 'hour')} from now makes it a hit-and-run.`}
      </Hint>
    </Stack>
  );
}
