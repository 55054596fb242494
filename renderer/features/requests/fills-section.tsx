import { Badge, Group, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useVisit } from '../../app/visit.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { nameOf, Person } from '../../ui/person.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { UserText } from '../../ui/user-text.tsx';
import { formatPoints } from '../points/balance.ts';
import { torrentPath } from '../torrents/torrent.ts';
import { FillForm } from './fill-form.tsx';
import { type RequestProps, useStanding } from './request.tsx';

type FillProps = RequestProps & { fill: RequestProps['request']['fills'][number] };

const looks = {
  proposed: { color: 'yellow', label: 'Waiting' },
  rejected: { color: 'red', label: 'Turned down' },
  validated: { color: 'green', label: 'Accepted' },
};

export function FillsSection({ request }: RequestProps) {
  const { status, fills, fillsLeft } = request;
  const isForOthers = !useStanding(request).isRequester && status === 'requested';
  const fillButton = (
    <DialogButton label="Fill this request" wide>
      {(close) => <FillForm request={request} onDone={close} />}
    </DialogButton>
  );
  return (
    <Section
      title="Fills"
      description={
        isForOthers && fillsLeft === 0 && 'You have used all your tries at this request.'
      }
      actions={isForOthers && fillsLeft > 0 && fillButton}
    >
      {fills.length === 0 ? (
        <Hint>Nobody has offered a torrent.</Hint>
      ) : (
        <Rows>
          {fills.toReversed().map((fill) => (
            <FillRow key={fill.id} request={request} fill={fill} />
          ))}
        </Rows>
      )}
    </Section>
  );
}

function FillRow({ request, fill }: FillProps) {
  const { user } = useVisit();
  const { mayDecide } = useStanding(request);
  const { color, label } = looks[fill.status];
  return (
    <Row
      title={
        <Link to={torrentPath(fill)}>
          <Breakable>{fill.title}</Breakable>
        </Link>
      }
      badges={<Badge color={color}>{label}</Badge>}
      detail={
        <Dotted>
          <Person person={fill.user} plain />
          <Time at={fill.createdAt} />
        </Dotted>
      }
    >
      {fill.note && <UserText>{fill.note}</UserText>}
      {fill.status === 'proposed' && mayDecide && (
        <Group gap="xs">
          {fill.user?.id !== user?.id && (
            <DialogButton label="Accept" title="Accept this fill?">
              {() => <AcceptForm request={request} fill={fill} />}
            </DialogButton>
          )}
          <DialogButton label="Turn down" title="Turn this fill down?" variant="default">
            {() => <RejectForm request={request} />}
          </DialogButton>
        </Group>
      )}
    </Row>
  );
}

// Either decision takes its button away, and the dialog with it.

function AcceptForm({ request: { id, reward }, fill }: FillProps) {
  const form = useForm();
  const accept = useChange('POST /api/requests/:id/validate', { done: 'The fill is accepted.' });
  return (
    <Form
      form={form}
      onSubmit={() => accept.run({ params: { id }, body: { fillId: fill.id } })}
      submitLabel="Accept and pay"
    >
      <Text size="sm">
        <bdi>{nameOf(fill.user)}</bdi> gets {formatPoints(reward)}, and the request is closed for
        good.
      </Text>
    </Form>
  );
}

function RejectForm({ request: { id } }: RequestProps) {
  const form = useForm({ initialValues: { reason: '' } });
  const reject = useChange('POST /api/requests/:id/reject', {
    form,
    done: 'The request is open again.',
  });
  return (
    <Form
      form={form}
      onSubmit={(body) => reject.run({ params: { id }, body })}
      submitLabel="Turn it down"
      danger
    >
      <TextInput
        label="Reason"
        description="It is shown on the request, which opens again."
        maxLength={500}
        data-autofocus
        {...form.getInputProps('reason')}
      />
    </Form>
  );
}
