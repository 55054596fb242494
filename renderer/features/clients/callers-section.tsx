import { Badge, Button } from '@mantine/core';
import { IconPhoneIncoming } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { Empty } from '../../ui/empty.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { type Caller, needsAllowing, surfaceNames, useCallers } from './clients.ts';

const refusals: Record<string, string | undefined> = {
  address_not_allowed: 'Not allowed',
  untrusted_proxy: 'Through an untrusted proxy',
  mediaserver_key_unused: 'Sends a key that is not used',
  key_required: 'Sends no key',
  key_refused: 'Wrong key',
  rate_limited: 'Too many calls',
  surface_disabled: 'Switched off',
};

export function CallersSection() {
  const empty = (
    <Empty icon={IconPhoneIncoming} title="Nobody yet">
      Search for something in Sonarr, Radarr or Plex, and it shows up here.
    </Empty>
  );
  return (
    <Section title="Who has been calling" description="Since Homeport started.">
      <Listed read={useCallers()} empty={empty}>
        {(callers) => (
          <Rows>
            {callers.map((caller) => (
              <CallerRow key={`${caller.surface} ${caller.ip}`} caller={caller} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function CallerRow({ caller }: { caller: Caller }) {
  const { ip, client, surface, answered, refused, refusal, lastAt, isListed } = caller;
  const allow = useChange('POST /api/v1/admin/clients/addresses', { done: `${ip} is allowed.` });
  const program = client.split(/[/ ]/)[0]?.slice(0, 80) ?? '';
  const isSettled = refusal === 'address_not_allowed' && isListed;
  return (
    <Row
      title={program ? `${program} at ${ip}` : ip}
      badges={
        refusal && (
          <Badge color={isSettled ? 'gray' : 'yellow'}>
            {isSettled ? 'Its last call was refused' : (refusals[refusal] ?? 'Refused')}
          </Badge>
        )
      }
      detail={
        <>
          {surfaceNames[surface]} · {formatNumber(answered)} answered, {formatNumber(refused)}{' '}
          refused · <Time at={lastAt} />
        </>
      }
      actions={
        needsAllowing(caller) && (
          <Button
            size="xs"
            loading={allow.isBusy}
            onClick={() => allow.start({ body: { range: ip, label: program } })}
          >
            Allow
          </Button>
        )
      }
    />
  );
}
