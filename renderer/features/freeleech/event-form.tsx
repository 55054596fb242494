import { NumberInput, SegmentedControl, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { FieldPair } from '../../ui/field-pair.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { describeMultipliers } from './multipliers.ts';

export type BonusEvent = Item<'GET /api/admin/bonus-events'>;

const types = [
  { value: 'freeleech', label: 'Freeleech' },
  { value: 'silverleech', label: 'Silverleech' },
  { value: 'custom', label: 'Custom' },
];
const downloadOf = { freeleech: 0, silverleech: 0.5, custom: undefined };
const multiplier = { allowDecimal: true, allowNegative: false };

/** As a `datetime-local` field holds it: to the minute, in the browser's time zone. */
function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

const draftOf = (event?: BonusEvent) => ({
  title: event?.title ?? '',
  type: event && event.type !== 'pool' ? event.type : 'freeleech',
  downloadMultiplier: event?.downloadMultiplier ?? 1,
  uploadMultiplier: event?.uploadMultiplier ?? 1,
  startsAt: event ? localTime(event.startsAt) : '',
  endsAt: event ? localTime(event.endsAt) : '',
});

// The field gives text for a figure such as 0.50.
const numberOf = (typed: number | string) => Number(typed);

export function EventForm({ event, onDone }: { event?: BonusEvent; onDone: () => void }) {
  const form = useForm({
    initialValues: draftOf(event),
    validate: {
      title: isNotEmpty('Give it a title.'),
      downloadMultiplier: (value, { type }) =>
        type === 'custom' ? isNotEmpty('Write a number.')(value) : null,
      uploadMultiplier: isNotEmpty('Write a number.'),
      startsAt: event && isNotEmpty('Choose a day and a time.'),
      endsAt: isNotEmpty('Choose a day and a time.'),
    },
  });
  const create = useChange('POST /api/admin/bonus-events', { form });
  const change = useChange('PATCH /api/admin/bonus-events/:id', { form });
  const { title, type, downloadMultiplier, uploadMultiplier } = form.values;
  const multipliers = {
    downloadMultiplier: downloadOf[type] ?? numberOf(downloadMultiplier),
    uploadMultiplier: numberOf(uploadMultiplier),
  };

  // One that was not touched keeps its seconds.
  const timeOf = (name: 'startsAt' | 'endsAt') =>
    form.isDirty(name) ? new Date(form.values[name]).toISOString() : event?.[name];

  async function submit() {
    const times = { startsAt: timeOf('startsAt'), endsAt: timeOf('endsAt') ?? '' };
    const body = { title, type, ...multipliers, ...times };
    await (event ? change.run({ params: { id: event.id }, body }) : create.run({ body }));
    onDone();
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel={event ? 'Save' : 'Create the event'}>
      <TextInput label="Title" maxLength={100} data-autofocus {...form.getInputProps('title')} />
      <SegmentedControl aria-label="Type" data={types} {...form.getInputProps('type')} />
      <FieldPair>
        <NumberInput
          label="Download multiplier"
          {...multiplier}
          {...form.getInputProps('downloadMultiplier')}
          {...(type !== 'custom' && { disabled: true, value: downloadOf[type] })}
        />
        <NumberInput
          label="Upload multiplier"
          {...multiplier}
          {...form.getInputProps('uploadMultiplier')}
        />
      </FieldPair>
      <Hint>{describeMultipliers(multipliers)}</Hint>
      <TextInput
        type="datetime-local"
        label="Starts"
        description={!event && 'Leave it empty to start at once.'}
        {...form.getInputProps('startsAt')}
      />
      <TextInput type="datetime-local" label="Ends" {...form.getInputProps('endsAt')} />
    </Form>
  );
}
