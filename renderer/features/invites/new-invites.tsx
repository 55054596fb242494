import { Button, Group, NativeSelect, NumberInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { useChange } from '../../app/api/use-change.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { OutOfReach } from '../network/out-of-reach.tsx';

const lifetimes = [
  { value: '1', label: 'After a day' },
  { value: '7', label: 'After a week' },
  { value: '30', label: 'After 30 days' },
  { value: '', label: 'Never' },
];

/** Asks for the terms, and then shows the links. A member's `own` come one at a time, from their quota. */
export function NewInvites({ own, onDone }: { own?: boolean; onDone: () => void }) {
  const [links, setLinks] = useState<string[]>();
  return links ? (
    <Links links={links} onDone={onDone} />
  ) : (
    <TermsForm own={own} onMade={setLinks} />
  );
}

function TermsForm({ own, onMade }: { own?: boolean; onMade: (links: string[]) => void }) {
  const form = useForm({ initialValues: { count: 1, expiresInDays: '7', email: '' } });
  const generate = useChange('POST /api/admin/invites/generate', { form });
  const makeOwn = useChange('POST /api/invites', { form });

  async function submit({ expiresInDays, count, email }: typeof form.values) {
    const body = { email, expiresInDays: expiresInDays ? Number(expiresInDays) : null };
    const items = own
      ? [await makeOwn.run({ body })]
      : (await generate.run({ body: { ...body, count } })).items;
    onMade(items.map(({ link }) => link));
  }

  const submitLabel = form.values.count > 1 ? 'Make the invites' : 'Make the invite';
  return (
    <Form form={form} onSubmit={submit} submitLabel={submitLabel}>
      <Group grow align="flex-start">
        {!own && (
          <NumberInput label="How many" min={1} data-autofocus {...form.getInputProps('count')} />
        )}
        <NativeSelect label="Expires" data={lifetimes} {...form.getInputProps('expiresInDays')} />
      </Group>
      <TextInput
        label="E-mail address"
        description="Optional. Whoever uses the invite must then enter this address."
        type="email"
        autoComplete="off"
        {...form.getInputProps('email')}
      />
    </Form>
  );
}

function Links({ links, onDone }: { links: string[]; onDone: () => void }) {
  const isSingle = links.length === 1;
  return (
    <Stack>
      <Hint>
        {isSingle ? 'Send the link to your guest.' : 'Send one link to each guest.'} You can copy it
        again from the list.
      </Hint>
      <CopyField label={isSingle ? 'Invite link' : 'Invite links'} value={links.join('\n')} />
      {links[0] && <OutOfReach address={links[0]} />}
      <Button ml="auto" autoFocus onClick={onDone}>
        Done
      </Button>
    </Stack>
  );
}
