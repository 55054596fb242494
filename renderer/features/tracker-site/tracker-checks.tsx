import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { useRead } from '../../app/api/use-read.ts';
import { count } from '../../ui/format.ts';
import { NOT_SAVING, type Status, useStatus } from '../announce/status.ts';
import { Check, type Finding } from '../system/check.tsx';

function judge({ saving, udp }: Status): Finding {
  if (saving.isFailing) {
    return { level: 'broken', text: NOT_SAVING, action: { label: 'Status', to: '/admin/tracker' } };
  }
  if (udp.problem !== null) {
    const action = { label: 'Change the port', to: '/admin/tracker?tab=settings' };
    return { level: 'attention', text: udp.problem, action };
  }
  const transports = udp.port === null ? 'HTTP' : 'HTTP and UDP';
  return { level: 'good', text: `Answering torrent clients over ${transports}.` };
}

export default function TrackerChecks() {
  const queue = useRead('GET /api/mod/torrents/pending', {
    query: { limit: 1 },
    refreshMs: MINUTE_MS,
  });
  return (
    <>
      <Check name="Announces" read={useStatus()}>
        {judge}
      </Check>
      <Check name="Moderation" read={queue}>
        {({ total }) =>
          total === 0
            ? { level: 'good', text: 'No torrent is waiting.' }
            : {
                level: 'attention',
                text: `${count(total, 'torrent is', 'torrents are')} waiting for a moderator.`,
                action: { label: 'Moderate', to: '/moderation' },
              }
        }
      </Check>
    </>
  );
}
