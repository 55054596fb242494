import { Anchor, PasswordInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import type { OutsideSource } from './setting-keys.ts';
import { aboutSources } from './source.ts';

interface KeyFormProps {
  name: OutsideSource;
  onSaved: () => void;
}

export function KeyForm({ name, onSaved }: KeyFormProps) {
  const form = useForm({ initialValues: { key: '', pin: '' } });
  const save = useChange('PUT /api/v1/admin/sources/:name/key', { form });
  const submit = ({ key, pin }: typeof form.values) =>
    save.run({ params: { name }, body: { key, pin: pin.trim() || undefined } }).then(onSaved);

  return (
    <Form form={form} onSubmit={submit} submitLabel="Save and test">
      <Hint>
        <Anchor href={aboutSources[name].keyPage} target="_blank" rel="noreferrer">
          Get a key from the source
        </Anchor>
        . Homeport keeps it encrypted, and never shows it again.
      </Hint>
      <PasswordInput
        label="API key"
        description={name === 'tmdb' && 'The long read access token works too.'}
        autoComplete="new-password"
        data-autofocus
        {...form.getInputProps('key')}
      />
      {name === 'tvdb' && (
        <PasswordInput
          label="PIN"
          description="Only a subscriber’s key needs one."
          autoComplete="new-password"
          {...form.getInputProps('pin')}
        />
      )}
    </Form>
  );
}
