import { PasswordInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import {
  MAX_USERNAME_LENGTH,
  MIN_USERNAME_LENGTH,
  USERNAME_ADVICE,
  USERNAME_PATTERN,
} from '../../../server/accounts/users/username.shared.ts';
import { Form } from '../../ui/form.tsx';
import { keyOf, newPasswordRules, PASSWORD_ADVICE } from '../passwords/password.ts';
import { useSignIn } from '../sessions/use-sign-in.ts';
import type { StepProps } from '../setup/step.ts';

function checkUsername(typed: string) {
  const name = typed.trim().normalize('NFKC');
  if (name.length < MIN_USERNAME_LENGTH) return `Use at least ${MIN_USERNAME_LENGTH} characters.`;
  return USERNAME_PATTERN.test(name) ? null : USERNAME_ADVICE;
}

export function OwnerStep({ backButton, onDone }: StepProps<'admin'>) {
  const signIn = useSignIn();
  const form = useForm({
    initialValues: { username: '', password: '', repeated: '' },
    validate: { username: checkUsername, ...newPasswordRules },
  });

  async function submit({ username, password }: typeof form.values) {
    const key = await keyOf(password);
    onDone({
      input: { username, ...key.record },
      summary: username,
      afterSetup: () => signIn(username, key),
    });
  }

  return (
    <Form
      form={form}
      onSubmit={submit}
      submitLabel="Continue"
      busyLabel="Securing the password…"
      otherActions={backButton}
    >
      <Text size="sm">Welcome. This account runs Homeport, and can add others later.</Text>
      <TextInput
        label="Username"
        autoComplete="username"
        autoCapitalize="none"
        maxLength={MAX_USERNAME_LENGTH}
        {...form.getInputProps('username')}
      />
      <PasswordInput
        label="Password"
        description={PASSWORD_ADVICE}
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
      <PasswordInput
        label="Repeat the password"
        autoComplete="new-password"
        {...form.getInputProps('repeated')}
      />
    </Form>
  );
}
