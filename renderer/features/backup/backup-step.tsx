import { useForm } from '@mantine/form';
import { objectionToPassphrase } from '../../../server/backup/components.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { Form } from '../../ui/form.tsx';
import type { StepProps } from '../setup/step.ts';
import { generatePassphrase } from './passphrase.ts';
import { SHEET_PATH } from './paths.ts';
import {
  describeFrequency,
  newSchedule,
  PassphraseField,
  requireFolder,
  requireKeep,
  ScheduleFields,
} from './schedule-fields.tsx';

const choices = [
  {
    value: 'on',
    label: 'Yes, back up to a folder',
    description: 'Recommended. If this disk fails, one file brings everything back.',
  },
  { value: 'off', label: 'Not now', description: 'Homeport will remind you.' },
];

const whenOn =
  <Value,>(rule: (value: Value) => string | null) =>
  (value: Value, { state }: { state: string }) =>
    state === 'on' ? rule(value) : null;

export function BackupStep({ backButton, onDone }: StepProps<'backup'>) {
  const form = useForm({
    initialValues: { state: 'on', ...newSchedule, passphrase: generatePassphrase() },
    validate: {
      folder: whenOn(requireFolder),
      keep: whenOn(requireKeep),
      passphrase: whenOn(objectionToPassphrase),
    },
  });
  const check = useChange('POST /api/v1/admin/backup/folders/check', { form, reread: 'never' });

  async function submit({ state, ...values }: typeof form.values) {
    if (state === 'off') return onDone({ input: null, summary: 'None' });
    const { folder } = await check.run({ body: { folder: values.folder } });
    const every_hours = Number(values.every_hours);
    onDone({
      input: { ...values, folder, every_hours },
      summary: `${describeFrequency(every_hours)}, to ${folder}`,
      firstPage: `${SHEET_PATH}?after=setup`,
    });
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Continue" otherActions={backButton}>
      <ChoiceCards
        aria-label="Whether Homeport backs itself up"
        choices={choices}
        {...form.getInputProps('state')}
      />
      {form.values.state === 'on' && (
        <>
          <ScheduleFields bind={form.getInputProps} />
          <PassphraseField bind={form.getInputProps} />
        </>
      )}
    </Form>
  );
}
