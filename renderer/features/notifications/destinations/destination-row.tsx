import { Anchor, Badge, Button, Switch, Text } from '@mantine/core';
import { IconKey, IconPencil } from '@tabler/icons-react';
import { Link } from 'react-router';
import { kinds } from '../../../../server/notifications/kinds.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { DeleteButton } from '../../../ui/delete-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { count, formatNumber } from '../../../ui/format.ts';
import { Row } from '../../../ui/rows.tsx';
import { TestOutcome } from '../test-outcome.tsx';
import { type Destination, DestinationForm } from './destination-form.tsx';
import { RenewSecret } from './signing-secret.tsx';

export function DestinationRow({ destination }: { destination: Destination }) {
  const { id, name, kind, address, recipient, events, enabled, disabledReason, counts } =
    destination;
  const params = { id };
  const change = useChange('PATCH /api/v1/admin/notifications/:id');
  const test = useChange('POST /api/v1/admin/notifications/:id/test', { reread: 'never' });
  const remove = useChange('DELETE /api/v1/admin/notifications/:id');
  return (
    <Row
      title={<bdi>{name}</bdi>}
      badges={
        <>
          <Badge color="gray">{kinds[kind].title}</Badge>
          {counts.waiting > 0 && (
            <Badge color="yellow">{formatNumber(counts.waiting)} waiting</Badge>
          )}
          {counts.givenUp > 0 && <Badge color="red">{formatNumber(counts.givenUp)} given up</Badge>}
        </>
      }
      detail={
        <>
          {recipient || address} ·{' '}
          {events.includes('*') ? 'Every event' : count(events.length, 'event')} ·{' '}
          <Anchor component={Link} to={`/admin/notifications/${id}`}>
            Delivery log
          </Anchor>
          {disabledReason && (
            <Text inherit c="var(--mantine-color-error)">
              Homeport switched it off. {disabledReason}
            </Text>
          )}
        </>
      }
      actions={
        <>
          <Switch
            aria-label={`Send to ${name}`}
            checked={enabled}
            mr={6}
            onChange={() => change.start({ params, body: { enabled: !enabled } })}
          />
          <Button
            variant="default"
            size="xs"
            loading={test.isBusy}
            onClick={() => test.start({ params })}
          >
            Test
          </Button>
          {kind === 'standard' && (
            <DialogButton label="New signing secret" icon={IconKey} iconOnly>
              {(close) => <RenewSecret id={id} onDone={close} />}
            </DialogButton>
          )}
          <DialogButton label="Edit" title={name} icon={IconPencil} iconOnly wide>
            {(close) => <DestinationForm destination={destination} onDone={close} />}
          </DialogButton>
          <DeleteButton
            label="Delete"
            title={`Delete ${name}?`}
            onConfirm={() => remove.run({ params })}
          >
            Its log goes with it, and so does what is still waiting.
          </DeleteButton>
        </>
      }
    >
      <TestOutcome of={test.answer} />
    </Row>
  );
}
