import { PasswordInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { useVisit } from '../../app/visit.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Section } from '../../ui/section.tsx';
import { keyOf, newPasswordRules, PASSWORD_ADVICE, useProve } from './password.ts';

export default function PasswordPanel() {
  return (
    <Section
      title="Password"
      description="Changing it signs you out everywhere else. Your keys keep working."
      actions={
        <DialogButton label="Change password" variant="default">
          {(close) => <PasswordForm onDone={close} />}
        </DialogButton>
      }
    />
  );
}

function PasswordForm({ onDone }: { onDone: () => void }) {
  const username = useVisit().user?.username ?? '';
  const form = useForm({
    initialValues: { current: '', password: '', repeated: '' },
    validate: { current: isNotEmpty('This is required.'), ...newPasswordRules },
  });
  const prove = useProve();
  const changePassword = useChange('PUT /api/auth/password', { done: 'Your password is changed.' });

  async function submit({ current, password }: typeof form.values) {
    const { record } = await keyOf(password);
    await changePassword.run({ body: { ...record, ...(await prove(username, current)) } });
    onDone();
  }

  return (
    <Form
      form={form}
      onSubmit={submit}
      submitLabel="Change password"
      busyLabel="Securing the password…"
    >
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={username} />
      <PasswordInput
        label="Current password"
        autoComplete="current-password"
        data-autofocus
        {...form.getInputProps('current')}
      />
      <PasswordInput
        label="New password"
        description={PASSWORD_ADVICE}
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
      <PasswordInput
        label="Repeat the new password"
        autoComplete="new-password"
        {...form.getInputProps('repeated')}
      />
    </Form>
  );
}
