import {
  Anchor,
  Badge,
  Group,
  NativeSelect,
  SegmentedControl,
  Stack,
  Text,
  Textarea,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconRadar } from '@tabler/icons-react';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { UserText } from '../../ui/user-text.tsx';
import { WithSettings } from '../moderation/with-settings.tsx';
import { describeEvidence, type Flag, kinds } from './evidence.ts';
import { flagSettings } from './setting-keys.ts';

const kindChoices = Object.entries(kinds).map(([value, { label }]) => ({
  value: value as Flag['kind'],
  label,
}));

const verdicts = [
  { value: 'dismissed', label: 'Harmless' },
  { value: 'confirmed', label: 'Cheating' },
];

export default function FlagsPage() {
  const { values, set, paging } = useFilters(['status', 'kind']);
  const status = values.status === 'reviewed' ? 'reviewed' : 'unreviewed';
  const kind = kindChoices.find(({ value }) => value === values.kind)?.value;
  const read = useRead('GET /api/mod/anti-cheat/flags', {
    query: { ...paging.query, status, kind },
  });
  const empty = (
    <Empty
      icon={IconRadar}
      title={status === 'reviewed' ? 'No flag has been reviewed' : 'No flag is waiting'}
    />
  );
  return (
    <Page
      title="Cheat flags"
      description="Announces that looked wrong. A flag bans nobody, and the member does not see it."
    >
      <WithSettings keys={flagSettings}>
        <Card>
          <Group justify="space-between">
            <FilterChips
              label="Status"
              allLabel="Waiting"
              choices={[{ value: 'reviewed', label: 'Reviewed' }]}
              value={values.status}
              onChange={(status) => set({ status })}
            />
            <NativeSelect
              aria-label="Kind"
              data={[{ value: '', label: 'Every kind' }, ...kindChoices]}
              value={values.kind}
              onChange={({ target }) => set({ kind: target.value })}
            />
          </Group>
          <Listed read={read} paging={paging} empty={empty}>
            {(flags) => (
              <Rows>
                {flags.map((flag) => (
                  <FlagRow key={flag.id} flag={flag} />
                ))}
              </Rows>
            )}
          </Listed>
        </Card>
      </WithSettings>
    </Page>
  );
}

function FlagRow({ flag }: { flag: Flag }) {
  const { verdict, note, reviewedAt, occurrences } = flag;
  return (
    <Row
      title={
        <Anchor component={Link} to={`/users/${flag.userId}`}>
          {flag.username}
        </Anchor>
      }
      badges={
        <>
          <Badge color="yellow">{kinds[flag.kind].label}</Badge>
          {verdict === 'confirmed' && <Badge color="red">Cheating</Badge>}
          {verdict === 'dismissed' && <Badge color="gray">Harmless</Badge>}
        </>
      }
      detail={
        <Dotted>
          <Anchor component={Link} to={`/torrents/${flag.infoHash}`}>
            {flag.title}
          </Anchor>
          {occurrences > 1 && `seen ${count(occurrences, 'time')}`}
          <Time at={flag.lastSeenAt} />
        </Dotted>
      }
      actions={
        <DialogButton
          label={verdict ? 'Change' : 'Review'}
          title="Review the flag"
          variant="default"
          size="xs"
        >
          {(close) => <ReviewForm flag={flag} onDone={close} />}
        </DialogButton>
      }
    >
      <Stack gap={4} mt={6}>
        <Text size="sm">{describeEvidence(flag)}</Text>
        {reviewedAt && (
          <Hint>
            {flag.reviewedBy} reviewed it <Time at={reviewedAt} />
            {note && ':'}
          </Hint>
        )}
        {note && <UserText>{note}</UserText>}
      </Stack>
    </Row>
  );
}

function ReviewForm({ flag, onDone }: { flag: Flag; onDone: () => void }) {
  const form = useForm({
    initialValues: { verdict: flag.verdict ?? 'dismissed', note: flag.note },
  });
  const review = useChange('PUT /api/mod/anti-cheat/flags/:id', {
    form,
    done: 'The review is saved.',
  });
  return (
    <Form
      form={form}
      onSubmit={(body) => review.run({ params: { id: flag.id }, body }).then(onDone)}
      submitLabel="Save the review"
    >
      <Text size="sm">{describeEvidence(flag)}</Text>
      <Hint>{kinds[flag.kind].doubt}</Hint>
      <SegmentedControl aria-label="Verdict" data={verdicts} {...form.getInputProps('verdict')} />
      <Textarea
        label="Note"
        description="For the staff. Neither verdict bans the member."
        autosize
        minRows={2}
        maxLength={2000}
        {...form.getInputProps('note')}
      />
    </Form>
  );
}
