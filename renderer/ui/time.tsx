import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import { MINUTE_MS } from '../../server/platform/units.shared.ts';
import { formatRelative, formatTime } from './format.ts';

/** A time as its distance from now, with the exact one as a tip. */
export function Time({ at }: { at: string }) {
  // Keyed, so that a new time is never measured from an old "now".
  return <TickingTime key={at} at={at} />;
}

function TickingTime({ at }: { at: string }) {
  const [nowMs, setNowMs] = useState(Date.now);
  useInterval(() => setNowMs(Date.now()), MINUTE_MS / 2, { autoInvoke: true });
  return (
    <time dateTime={at} title={formatTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {formatRelative(at, nowMs)}
    </time>
  );
}
