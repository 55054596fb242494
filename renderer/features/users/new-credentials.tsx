import { TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import {
  MAX_USERNAME_LENGTH,
  MIN_USERNAME_LENGTH,
  USERNAME_ADVICE,
  USERNAME_PATTERN,
} from '../../../server/accounts/users/username.shared.ts';
import { verbatim } from '../../ui/verbatim.ts';
import { NewPasswordFields } from '../passwords/new-password-fields.tsx';
import { newPasswordRules } from '../passwords/password.ts';

export const noCredentials = { username: '', password: '', repeated: '' };

export const credentialRules = {
  username(typed: string) {
    const name = typed.trim().normalize('NFKC');
    if (name.length < MIN_USERNAME_LENGTH) return `Use at least ${MIN_USERNAME_LENGTH} characters.`;
    return USERNAME_PATTERN.test(name) ? null : USERNAME_ADVICE;
  },
  ...newPasswordRules,
};

interface NewCredentialsFieldsProps {
  form: { getInputProps(name: keyof typeof noCredentials): GetInputPropsReturnType };
}

/** The name and password that someone chooses for their own account. */
export function NewCredentialsFields({ form }: NewCredentialsFieldsProps) {
  return (
    <>
      <TextInput
        label="Username"
        autoComplete="username"
        {...verbatim}
        maxLength={MAX_USERNAME_LENGTH}
        {...form.getInputProps('username')}
      />
      <NewPasswordFields label="Password" form={form} />
    </>
  );
}
