import { Code, NativeSelect, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { formatDate } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { ShownOnce } from '../../ui/shown-once.tsx';
import {
  describePreferences,
  preferenceBody,
  PreferenceFields,
  preferenceRules,
  preferenceValues,
} from './preferences.tsx';

const lifetimes = [
  { value: '', label: 'Until it is revoked' },
  { value: '30', label: '30 days' },
  { value: '365', label: 'A year' },
];

export function KeysSection({ children }: { children: ReactNode }) {
  return (
    <Section
      title="Keys"
      description="For a Plex whose address changes, or that calls from outside. A key opens the provider and nothing else."
      actions={
        <DialogButton label="Make a key" icon={IconKey} variant="default">
          {(close) => <KeyForm onDone={close} />}
        </DialogButton>
      }
    >
      {children}
      <Listed read={useRead('GET /api/v1/admin/clients/keys')} empty={null}>
        {(keys) => (
          <Rows>
            {keys.map((key) => (
              <KeyRow key={key.id} providerKey={key} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function KeyRow({ providerKey }: { providerKey: Item<'GET /api/v1/admin/clients/keys'> }) {
  const { id, name, prefix, createdAt, expiresAt } = providerKey;
  const revoke = useChange('DELETE /api/v1/admin/clients/keys/:id');
  const life = `Made ${formatDate(createdAt)}${expiresAt ? `, good until ${formatDate(expiresAt)}` : ''}`;
  return (
    <Row
      title={name}
      badges={<Code>{prefix}…</Code>}
      detail={[life, ...describePreferences(providerKey)].join(' · ')}
      actions={
        <ConfirmButton
          label="Revoke"
          title={`Revoke “${name}”?`}
          variant="default"
          size="xs"
          confirmLabel="Revoke"
          onConfirm={() => revoke.run({ params: { id } })}
        >
          A Plex that uses it gets no more metadata until it has a new one.
        </ConfirmButton>
      }
    />
  );
}

function KeyForm({ onDone }: { onDone: () => void }) {
  const form = useForm({
    initialValues: { name: '', days: '', ...preferenceValues() },
    validate: { name: isNotEmpty('This is required.'), ...preferenceRules },
  });
  const make = useChange('POST /api/v1/admin/clients/keys', { form });
  if (make.answer) {
    return (
      <ShownOnce onDone={onDone}>
        <CopyField label="The address to give Plex" value={make.answer.address} />
      </ShownOnce>
    );
  }
  const submit = ({ name, days, ...values }: typeof form.values) =>
    make.run({
      body: { name, expiresInDays: Number(days) || undefined, ...preferenceBody(values) },
    });
  return (
    <Form form={form} onSubmit={submit} submitLabel="Make the key">
      <TextInput
        label="Name"
        placeholder="Living room"
        maxLength={80}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <NativeSelect label="Good for" data={lifetimes} {...form.getInputProps('days')} />
      <PreferenceFields bind={form.getInputProps} />
    </Form>
  );
}
