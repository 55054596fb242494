import { Anchor, Badge, Switch, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { Link } from 'react-router';
import { appTitles, type PushOutcome } from '../../../server/metadata/managers/terms.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Empty } from '../../ui/empty.tsx';
import { count, humanize } from '../../ui/format.ts';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { catalogueEntryPath } from '../works/work.ts';
import { isAnyConnected, type Managers } from './managers.ts';

const outcomes: Record<PushOutcome, { label: string; color: string }> = {
  sent: { label: 'Sent', color: 'green' },
  not_held: { label: 'Not held there', color: 'gray' },
  failed: { label: 'Failed', color: 'red' },
};

function adviceFor(managers: Managers): string {
  if (!isAnyConnected(managers)) return 'Connect Sonarr or Radarr first.';
  return managers.pushRefresh
    ? 'Correct a film or a series, and it shows here.'
    : 'Until you switch this on, they find a correction at their own next refresh.';
}

export function PushesSection({ managers }: { managers: Managers }) {
  const { pushRefresh, waiting, history } = managers;
  const save = useChange('PUT /api/v1/admin/managers');
  return (
    <Section
      title="Changes"
      description="Ten seconds after a work last changed, its manager is asked to read it again."
      actions={
        <Switch
          label="Tell them of changes"
          checked={pushRefresh}
          onChange={({ currentTarget }) =>
            save.start({ body: { pushRefresh: currentTarget.checked } })
          }
        />
      }
    >
      {waiting > 0 && (
        <Text role="status" size="sm">
          {count(waiting, 'work is', 'works are')} waiting.
        </Text>
      )}
      {history.length === 0 ? (
        <Empty icon={IconSend} title="No change has been sent yet">
          {waiting === 0 && adviceFor(managers)}
        </Empty>
      ) : (
        <Rows>
          {history.map((push) => (
            <PushRow key={push.id} push={push} />
          ))}
        </Rows>
      )}
    </Section>
  );
}

function PushRow({ push }: { push: Managers['history'][number] }) {
  const { workId, title, app, reason, at, error } = push;
  const { label, color } = outcomes[push.outcome];
  return (
    <Row
      title={
        workId === null ? (
          title
        ) : (
          <Anchor component={Link} to={catalogueEntryPath(workId)}>
            {title}
          </Anchor>
        )
      }
      badges={<Badge color={color}>{label}</Badge>}
      detail={
        <>
          {appTitles[app]} · {humanize(reason)} · <Time at={at} />
          {error && (
            <Text size="sm" c="var(--mantine-color-error)" style={{ overflowWrap: 'anywhere' }}>
              {error}
            </Text>
          )}
        </>
      }
    />
  );
}
