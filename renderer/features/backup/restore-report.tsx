import { Anchor, List, Spoiler, Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { Link } from 'react-router';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Form } from '../../ui/form.tsx';
import { formatNumber, formatTime } from '../../ui/format.ts';
import { Note } from '../../ui/note.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { describeComponents } from './components.tsx';

interface ReportProps {
  report: NonNullable<Answer<'GET /api/v1/admin/backup/restore'>['last']>;
}

export function RestoreReport({ report }: ReportProps) {
  const { at, by, error, components, backup_created_at } = report;
  const hasRepository = useVisit().site.services.includes('apprepo');
  const description = (
    <>
      Started by {by}, <Time at={at} />.
    </>
  );
  if (error !== null) {
    return (
      <Section title="The restore was undone" description={description}>
        <Failure error={new Error(`Your data is as it was before, because: ${error}`)} />
      </Section>
    );
  }
  return (
    <Section
      title="Restored"
      description={description}
      actions={
        hasRepository && (
          <DialogButton label="Phones see no updates?" title="Advance the index" variant="default">
            {(close) => <TimestampForm onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Facts
        facts={{
          'Data from': backup_created_at && formatTime(backup_created_at),
          'What came back': describeComponents(components),
        }}
      />
      <FormerAddress report={report} />
      {report.revived_total > 0 && <Revived report={report} />}
    </Section>
  );
}

function FormerAddress({ report: { former_address } }: ReportProps) {
  const address = useRead('GET /api/v1/admin/network').data?.base_url;
  if (!former_address || !address || former_address === address) return null;
  return (
    <Note warning title="The address has changed">
      Phones and torrent clients know this Homeport as {former_address}, and it is now at {address}.
      Give this machine the former address, or give them the new one from{' '}
      <Anchor component={Link} to="/admin/network">
        Network
      </Anchor>
      .
    </Note>
  );
}

function Revived({ report: { revived, revived_total } }: ReportProps) {
  const unlisted = revived_total - revived.length;
  return (
    <div>
      <Text size="sm" mb={4}>
        These accounts and keys work again. If you had shut any out since the backup, do so anew.
      </Text>
      <Spoiler maxHeight={120} showLabel="Show all" hideLabel="Show fewer" fz="sm">
        <List size="sm">
          {revived.map(({ kind, name }, position) => (
            <List.Item key={position}>
              {kind}: {name}
            </List.Item>
          ))}
          {unlisted > 0 && <List.Item>and {formatNumber(unlisted)} more</List.Item>}
        </List>
      </Spoiler>
    </div>
  );
}

function TimestampForm({ onDone }: { onDone: () => void }) {
  const form = useForm({
    initialValues: { not_before: '' },
    validate: { not_before: isNotEmpty('Choose a day.') },
  });
  const advance = useChange('PUT /api/v1/admin/repo/timestamp', {
    form,
    done: 'A new index is published.',
  });
  return (
    <Form form={form} onSubmit={(body) => advance.run({ body }).then(onDone)} submitLabel="Publish">
      <Text size="sm">
        A phone ignores an index that is dated before the one it holds. That happens if the former
        machine’s clock ran ahead of this one’s.
      </Text>
      <TextInput
        type="date"
        label="Date the index no earlier than"
        description="The day after the latest that clock showed. The date can never go back."
        data-autofocus
        {...form.getInputProps('not_before')}
      />
    </Form>
  );
}
