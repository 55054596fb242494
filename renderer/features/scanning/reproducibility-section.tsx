import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Section } from '../../ui/section.tsx';
import { verbatim } from '../../ui/verbatim.ts';
import type { Apk } from '../apks/apk.ts';
import {
  type Reproducibility,
  ReproducibilityFacts,
  reproducibilityLabels,
} from './reproducibility.tsx';

interface FormProps {
  apk: Apk;
  onDone: () => void;
}

const statuses = Object.entries(reproducibilityLabels).map(([value, label]) => ({ value, label }));

export function ReproducibilitySection({ apk }: { apk: Apk }) {
  const record = apk.reproducibility;
  if (!record) return null;
  return (
    <Section
      title="Reproducible build"
      description="A version that was rebuilt from its source gets a badge. Whoever sees the app can read all of this."
      actions={
        <>
          <DialogButton label="Check a report" title="Check a rebuilder’s report" variant="default">
            {(close) => <ReportForm apk={apk} onDone={close} />}
          </DialogButton>
          <DialogButton label="Record by hand" title="Record your own rebuild" variant="default">
            {(close) => <RecordForm apk={apk} record={record} onDone={close} />}
          </DialogButton>
        </>
      }
    >
      <ReproducibilityFacts record={record} />
    </Section>
  );
}

function ReportForm({ apk, onDone }: FormProps) {
  const form = useForm({
    initialValues: { url: apk.reproducibility?.reference_url ?? '' },
    validate: { url: isNotEmpty('This is required.') },
  });
  const verify = useChange('POST /api/v1/apks/:id/reproducibility/verify-from-url', { form });
  return (
    <Form
      form={form}
      onSubmit={(body) => verify.run({ params: { id: apk.id }, body }).then(onDone)}
      submitLabel="Check"
      busyLabel="Fetching the report…"
    >
      <TextInput
        label="The report’s address"
        description={`A verification report, or any list of SHA-256 hashes. After a final slash, ${apk.package_name}_${apk.version_code}.apk.json is added.`}
        placeholder="https://verification.f-droid.org/"
        data-autofocus
        {...verbatim}
        {...form.getInputProps('url')}
      />
    </Form>
  );
}

function RecordForm({ apk, record, onDone }: FormProps & { record: Reproducibility }) {
  const { status, reference_hash, notes } = record;
  const form = useForm({ initialValues: { status, reference_hash: reference_hash ?? '', notes } });
  const save = useChange('POST /api/v1/apks/:id/reproducibility', { form });
  form.watch('reference_hash', ({ value }) => {
    const hash = value.trim().toLowerCase();
    if (hash.length === apk.sha256.length) {
      form.setFieldValue('status', hash === apk.sha256 ? 'verified' : 'failed');
    }
  });
  return (
    <Form
      form={form}
      onSubmit={(body) => save.run({ params: { id: apk.id }, body }).then(onDone)}
      submitLabel="Save"
    >
      <TextInput
        label="Reference hash"
        description="The SHA-256 of your rebuild, with the same signature."
        data-autofocus
        {...verbatim}
        {...form.getInputProps('reference_hash')}
      />
      <NativeSelect label="Outcome" data={statuses} {...form.getInputProps('status')} />
      <Textarea label="Notes" autosize minRows={2} {...form.getInputProps('notes')} />
    </Form>
  );
}
