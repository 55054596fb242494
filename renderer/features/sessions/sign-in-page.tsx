import { PasswordInput, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { Navigate, useSearchParams } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { returnPath } from '../../app/sign-in-path.ts';
import { useVisit } from '../../app/visit.ts';
import { Form } from '../../ui/form.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { OtherWayIn } from './other-way-in.tsx';
import { PlainHttpWarning } from './plain-http-warning.tsx';
import { useSignIn } from './use-sign-in.ts';

export default function SignInPage() {
  const { user } = useVisit();
  const [search] = useSearchParams();
  const next = returnPath(search.get('next'));
  const { registration = 'closed' } = useRead('GET /api/v1/auth/methods').data ?? {};
  const signIn = useSignIn();
  const form = useForm({
    initialValues: { username: '', password: '' },
    validate: {
      username: isNotEmpty('Enter your username.'),
      password: (text) => (text ? null : 'Enter your password.'),
    },
  });
  if (user) return <Navigate to={next} replace />;

  async function submit({ username, password }: typeof form.values) {
    await signIn(username, password);
    location.replace(next);
  }

  return (
    <Standalone title="Sign in">
      <Form form={form} onSubmit={submit} submitLabel="Sign in" busyLabel="Checking your password…">
        <TextInput
          label="Username"
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
          autoFocus
          {...form.getInputProps('username')}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          {...form.getInputProps('password')}
        />
      </Form>
      <PlainHttpWarning />
      {registration !== 'closed' && (
        <OtherWayIn
          question={registration === 'open' ? 'New here?' : 'Have an invite?'}
          path="/register"
          label="Create an account"
        />
      )}
    </Standalone>
  );
}
