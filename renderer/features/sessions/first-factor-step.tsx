import { Divider, PasswordInput, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Form } from '../../ui/form.tsx';
import { verbatim } from '../../ui/verbatim.ts';
import { ProviderButton } from '../oidc/provider-button.tsx';
import { ProviderFailure } from '../oidc/provider-failure.tsx';
import { PasskeyButton } from '../passkeys/passkey-button.tsx';
import { askForPasskey } from '../passkeys/prompts.ts';
import { ForgottenPassword } from './forgotten-password.tsx';
import { OtherWayIn } from './other-way-in.tsx';
import { PlainHttpWarning } from './plain-http-warning.tsx';
import type { StepProps } from './step.ts';
import { useSignIn } from './use-sign-in.ts';

export function FirstFactorStep({ onDone }: Pick<StepProps, 'onDone'>) {
  const { registration = 'closed' } = useRead('GET /api/v1/auth/methods').data ?? {};
  const signIn = useSignIn();
  const getOptions = useChange('GET /api/auth/passkey', { reread: 'never' });
  const verifyPasskey = useChange('POST /api/auth/passkey', { reread: 'never' });
  const form = useForm({
    initialValues: { username: '', password: '' },
    validate: {
      username: isNotEmpty('Enter your username.'),
      password: (text) => (text ? null : 'Enter your password.'),
    },
  });

  async function givePasskey() {
    const credential = await askForPasskey(await getOptions.run());
    onDone(await verifyPasskey.run({ body: { credential } }));
  }

  return (
    <>
      <ProviderFailure />
      <Form
        form={form}
        onSubmit={({ username, password }) => signIn(username, password).then(onDone)}
        submitLabel="Sign in"
        busyLabel="Checking your password…"
      >
        <TextInput
          label="Username"
          autoComplete="username"
          {...verbatim}
          autoFocus
          {...form.getInputProps('username')}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          {...form.getInputProps('password')}
        />
      </Form>
      <Divider label="or" />
      <Stack gap="xs">
        <PasskeyButton label="Sign in with a passkey" onPress={givePasskey} />
        <ProviderButton verb="Sign in" />
      </Stack>
      <PlainHttpWarning />
      <ForgottenPassword />
      {registration !== 'closed' && (
        <OtherWayIn
          question={registration === 'open' ? 'New here?' : 'Have an invite?'}
          path="/register"
          label="Create an account"
        />
      )}
    </>
  );
}
