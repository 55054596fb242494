import { count } from '../../ui/format.ts';
import { guidePath } from '../connect/clients.ts';
import { Check, type Finding } from '../home/check.tsx';
import { type Caller, type Door, needsAllowing, useCallers, useDoor } from './clients.ts';

function judgeDoor({ problem }: Door): Finding {
  const action = { label: 'Open the port', to: guidePath('sonarr') };
  return problem ? { level: 'broken', text: problem, action } : null;
}

function judgeCallers({ items }: { items: Caller[] }): Finding {
  const waiting = new Set(items.filter(needsAllowing).map(({ ip }) => ip));
  if (waiting.size === 0) return null;
  return {
    level: 'waiting',
    text: `${count(waiting.size, 'address has', 'addresses have')} called and been refused.`,
    action: { label: 'Review', to: '/admin/clients' },
  };
}

export default function ClientChecks() {
  return (
    <>
      <Check name="Sonarr and Radarr" read={useDoor()}>
        {judgeDoor}
      </Check>
      <Check name="Metadata clients" read={useCallers()}>
        {judgeCallers}
      </Check>
    </>
  );
}
