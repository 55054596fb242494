import { Checkbox, PasswordInput, Switch, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { verbatim } from '../../../ui/verbatim.ts';
import type { SourceProxy } from './proxy.ts';

export function ProxyForm({ proxy, onDone }: { proxy?: SourceProxy; onDone: () => void }) {
  const form = useForm({
    initialValues: {
      name: proxy?.name ?? '',
      base_url: proxy?.base_url ?? '',
      shared_secret: '',
      forgetsSecret: false,
      enabled: proxy?.enabled ?? true,
    },
    validate: { name: isNotEmpty('This is required.') },
  });
  const register = useChange('POST /api/v1/admin/proxies', { form });
  const change = useChange('PATCH /api/v1/admin/proxies/:id', { form });

  async function save({ shared_secret, forgetsSecret, ...rest }: typeof form.values) {
    const body = { ...rest, shared_secret: shared_secret || (forgetsSecret ? null : undefined) };
    await (proxy ? change.run({ params: { id: proxy.id }, body }) : register.run({ body }));
    onDone();
  }

  return (
    <Form form={form} onSubmit={save} submitLabel="Save" busyLabel="Asking the proxy…">
      <TextInput
        label="Name"
        description="Maintainers see this and its providers, and nothing else."
        data-autofocus
        {...form.getInputProps('name')}
      />
      <TextInput
        label="Base URL"
        description="If it serves APKs from your own network, also list its host:port under Settings › Connections as a local exception."
        placeholder="http://127.0.0.1:8430"
        {...verbatim}
        {...form.getInputProps('base_url')}
      />
      <PasswordInput
        label="Shared secret"
        description={
          proxy?.has_secret
            ? 'The stored one stays, unless the proxy moves to another host or port.'
            : 'If the proxy asks for one.'
        }
        autoComplete="new-password"
        {...form.getInputProps('shared_secret')}
      />
      {proxy?.has_secret && (
        <Checkbox
          label="Forget the stored secret"
          {...form.getInputProps('forgetsSecret', { type: 'checkbox' })}
        />
      )}
      {proxy && <Switch label="In use" {...form.getInputProps('enabled', { type: 'checkbox' })} />}
    </Form>
  );
}
