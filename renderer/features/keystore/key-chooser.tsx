import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type ReactNode, useState } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { ChoiceCards } from '../../ui/choice-cards.tsx';
import { Form } from '../../ui/form.tsx';
import { ImportKeyForm } from './import-key-form.tsx';
import { distinguishedName, type KeyChooserProps } from './signing-key.ts';

const SOURCES = [
  {
    value: 'generate',
    label: 'Generate a new key',
    description: 'The right choice for a new repository.',
  },
  {
    value: 'import',
    label: 'Import a keystore',
    description: 'Phones that use a repository of yours keep trusting it. Takes .p12 or .jks.',
  },
];

interface OtherSource {
  choice: (typeof SOURCES)[number];
  form: ReactNode;
}

export function KeyChooser({ other, ...props }: KeyChooserProps & { other?: OtherSource }) {
  const [source, setSource] = useState('generate');
  return (
    <>
      <ChoiceCards
        aria-label="Where the key comes from"
        choices={other ? [...SOURCES, other.choice] : SOURCES}
        value={source}
        onChange={setSource}
      />
      {source === 'generate' && <GenerateKeyForm {...props} />}
      {source === 'import' && <ImportKeyForm {...props} />}
      {source === other?.choice.value && other.form}
    </>
  );
}

function GenerateKeyForm({ onChosen, otherActions }: KeyChooserProps) {
  const form = useForm({ initialValues: { distinguished_name: '' } });
  const generate = useChange('POST /api/v1/admin/repo/keys/generate', { form, reread: 'never' });
  return (
    <Form
      form={form}
      onSubmit={({ distinguished_name: name }) =>
        generate
          .run({ body: { distinguished_name: distinguishedName(name.trim()) } })
          .then(onChosen)
      }
      submitLabel="Continue"
      busyLabel="Generating the key…"
      otherActions={otherActions}
    >
      <TextInput
        label="Name on the certificate"
        description="Optional. Phones do not show it."
        placeholder="Our apps"
        {...form.getInputProps('distinguished_name')}
      />
    </Form>
  );
}
