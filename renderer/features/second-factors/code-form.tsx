import { TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { ApiError } from '../../app/api/api-error.ts';
import { showOnFields } from '../../app/api/field-errors.ts';
import { Form } from '../../ui/form.tsx';
import { verbatim } from '../../ui/verbatim.ts';

const kinds = {
  totp: {
    label: 'Code',
    description: 'The six digits in your authenticator app.',
    inputMode: 'numeric',
  },
  recovery: { label: 'Recovery code', description: 'One of those that you saved.' },
  either: { label: 'Code', description: 'From the app that you use now, or a recovery code.' },
} as const;

interface CodeFormProps {
  kind: keyof typeof kinds;
  submitLabel: string;
  danger?: boolean;
  onSubmit: (code: string) => Promise<unknown>;
  /** Drawn below the field. */
  children?: ReactNode;
}

export function CodeForm({ kind, onSubmit, children, ...button }: CodeFormProps) {
  const form = useForm({
    initialValues: { code: '' },
    validate: { code: isNotEmpty('Enter the code.') },
  });
  const submit = ({ code }: typeof form.values) =>
    onSubmit(code).catch((error: unknown) => {
      throw error instanceof ApiError ? showOnFields(form, error) : error;
    });

  return (
    <Form form={form} onSubmit={submit} {...button}>
      <TextInput
        {...kinds[kind]}
        autoComplete="one-time-code"
        {...verbatim}
        maxLength={100}
        autoFocus
        data-autofocus
        {...form.getInputProps('code')}
      />
      {children}
    </Form>
  );
}
