import { Alert, Button, PasswordInput, TextInput } from '@mantine/core';
import { type FormErrors, useForm } from '@mantine/form';
import { useState } from 'react';
import { type App, appTitles } from '../../../server/metadata/managers/terms.shared.ts';
import type { Answer } from '../../app/api/contract.ts';
import { type FormTarget, ShownOnFields } from '../../app/api/field-errors.ts';
import { notifyFailure, useChange } from '../../app/api/use-change.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Form } from '../../ui/form.tsx';
import { Section } from '../../ui/section.tsx';
import type { Managers } from './managers.ts';

const usualPorts: Record<App, number> = { sonarr: 8989, radarr: 7878 };

export function ConnectionSection({ app, stored }: { app: App; stored: Managers[App] }) {
  const title = appTitles[app];
  const [urlField, keyField] = [`${app}Url`, `${app}Key`];
  const [result, setResult] = useState<Answer<'POST /api/v1/admin/managers/test'>>();
  const form = useForm({
    initialValues: { url: stored.url, key: '' },
    onValuesChange: () => setResult(undefined),
    validate: {
      url: (url) => (url.trim() ? null : 'This is required.'),
      key: (key) => (key.trim() || stored.keySet ? null : 'This is required.'),
    },
  });
  const underSavedNames: FormTarget = {
    getValues: () => ({ [urlField]: '', [keyField]: '' }),
    setErrors: (errors: FormErrors) =>
      form.setErrors({ url: errors[urlField], key: errors[keyField] }),
  };
  const save = useChange('PUT /api/v1/admin/managers', { form: underSavedNames });
  const test = useChange('POST /api/v1/admin/managers/test', { form, reread: 'never' });

  function runTest(typed?: typeof form.values) {
    setResult(undefined);
    test.run({ body: { app, ...typed } }).then(setResult, (error: unknown) => {
      if (!(error instanceof ShownOnFields)) notifyFailure(error);
    });
  }

  async function store(url: string, key?: string) {
    const saved = await save.run({ body: { [urlField]: url, [keyField]: key } });
    form.setValues({ url: saved[app].url, key: '' });
  }

  const otherActions = (
    <>
      {stored.url && (
        <ConfirmButton
          variant="default"
          label="Disconnect"
          title={`Disconnect ${title}?`}
          confirmLabel="Disconnect it"
          onConfirm={() => store('')}
        >
          Homeport forgets the address and the key. {title} can still read from Homeport.
        </ConfirmButton>
      )}
      <Button variant="default" loading={test.isBusy} onClick={() => runTest(form.values)}>
        Test
      </Button>
    </>
  );

  return (
    <Section
      title={title}
      description={stored.ready ? 'Homeport has its address and key.' : 'Not connected.'}
    >
      <Form
        form={form}
        onSubmit={({ url, key }) => store(url, key.trim() || undefined).then(() => runTest())}
        submitLabel="Save"
        otherActions={otherActions}
      >
        <TextInput
          type="url"
          label="Address"
          description="As this machine reaches it, with any URL base."
          placeholder={`http://localhost:${usualPorts[app]}`}
          autoComplete="off"
          {...form.getInputProps('url')}
        />
        <PasswordInput
          label="API key"
          description={
            stored.keySet
              ? 'One is stored. Leave this empty to keep it.'
              : `In ${title}, under Settings, General.`
          }
          autoComplete="new-password"
          {...form.getInputProps('key')}
        />
        {result?.problem && <Failure error={result.problem} />}
        {result?.ok && (
          <Alert role="status" color="green">
            {title} {result.version} answers.
          </Alert>
        )}
      </Form>
    </Section>
  );
}
