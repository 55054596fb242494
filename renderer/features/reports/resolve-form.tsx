import { NativeSelect, SegmentedControl, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Body, Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { UserText } from '../../ui/user-text.tsx';

export type StaffReport = Item<'GET /api/admin/reports'>;
type Decision = Required<Body<'PUT /api/admin/reports/:id'>>;

const outcomes = [
  { value: 'resolved', label: 'Uphold' },
  { value: 'dismissed', label: 'Dismiss' },
];

const bans = [
  { value: 'none', label: 'No ban' },
  { value: '1d', label: 'For a day' },
  { value: '7d', label: 'For a week' },
  { value: '1m', label: 'For 30 days' },
  { value: '1y', label: 'For a year' },
  { value: 'permanent', label: 'For good' },
];

export function ResolveForm({ report, onDone }: { report: StaffReport; onDone: () => void }) {
  const form = useForm<Decision>({
    initialValues: { status: 'resolved', resolution: '', banDuration: 'none', banReason: '' },
  });
  const resolve = useChange('PUT /api/admin/reports/:id', { form, done: 'The report is decided.' });
  const isUpheld = form.values.status === 'resolved';
  const banDuration = isUpheld ? form.values.banDuration : 'none';
  const isBan = banDuration !== 'none';
  return (
    <Form
      form={form}
      onSubmit={(decision) =>
        resolve.run({ params: { id: report.id }, body: { ...decision, banDuration } }).then(onDone)
      }
      submitLabel={isBan ? 'Uphold and ban' : `${isUpheld ? 'Uphold' : 'Dismiss'} the report`}
      danger={isBan}
    >
      <UserText>{report.reason}</UserText>
      <SegmentedControl aria-label="Outcome" data={outcomes} {...form.getInputProps('status')} />
      {isUpheld && (
        <Hint>Upholding deletes nothing. Do that on the page of what was reported.</Hint>
      )}
      <Textarea
        label="Answer"
        description="The reporter reads it."
        autosize
        minRows={2}
        maxLength={2000}
        data-autofocus
        {...form.getInputProps('resolution')}
      />
      {isUpheld && report.targetUser && (
        <NativeSelect
          label={`Also ban “${report.targetUser.username}”`}
          data={bans}
          {...form.getInputProps('banDuration')}
        />
      )}
      {isBan && (
        <TextInput
          label="Reason for the ban"
          description="The banned member reads it."
          maxLength={500}
          {...form.getInputProps('banReason')}
        />
      )}
    </Form>
  );
}
