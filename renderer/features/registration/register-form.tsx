import { TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { Form } from '../../ui/form.tsx';
import { verbatim } from '../../ui/verbatim.ts';
import { keyOf } from '../passwords/password.ts';
import { credentialRules, NewCredentialsFields, noCredentials } from '../users/new-credentials.tsx';
import { useProofOfWork } from './use-proof-of-work.ts';

interface RegisterFormProps {
  /** The code that the link carried, or nothing. */
  invite: string;
  needsInvite: boolean;
  onDone: () => void;
}

export function RegisterForm({ invite, needsInvite, onDone }: RegisterFormProps) {
  const form = useForm({
    initialValues: { invite, ...noCredentials, email: '' },
    validate: {
      invite: needsInvite ? isNotEmpty('You need an invite. Ask an admin for one.') : undefined,
      ...credentialRules,
    },
  });
  const proveWork = useProofOfWork();
  const register = useChange('POST /api/auth/register', { form, reread: 'never' });

  async function submit({ username, password, email, invite }: typeof form.values) {
    const [pow, { record }] = await Promise.all([proveWork(), keyOf(password)]);
    await register.run({ body: { username, email, invite, pow, ...record } });
    onDone();
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Create the account" busyLabel="One moment…">
      {(needsInvite || invite) && (
        <TextInput
          label="Invite"
          description="The code or the link that you were sent."
          autoComplete="off"
          {...verbatim}
          {...form.getInputProps('invite')}
        />
      )}
      <NewCredentialsFields form={form} />
      <TextInput
        label="E-mail address"
        description={
          needsInvite || invite ? 'Optional, unless your invite was made for it.' : 'Optional.'
        }
        type="email"
        autoComplete="email"
        {...form.getInputProps('email')}
      />
    </Form>
  );
}
