import { Button, Group, Stack, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { type ReactNode, useState } from 'react';
import { ShownOnFields } from '../app/api/field-errors.ts';
import { Failure } from './failure.tsx';

interface FormProps<Values> {
  form: Pick<UseFormReturnType<Values>, 'onSubmit' | 'submitting' | 'getInputNode'>;
  /** The form is busy until this settles, and shows why if it rejects. */
  onSubmit: (values: Values) => unknown;
  submitLabel: string;
  /** Says what takes the time, where that is more than a moment. */
  busyLabel?: string;
  /** The action cannot be undone. */
  danger?: boolean;
  disabled?: boolean;
  /** Buttons before the one that submits. */
  otherActions?: ReactNode;
  children?: ReactNode;
}

export function Form<Values>(props: FormProps<Values>) {
  const { form, onSubmit, submitLabel, busyLabel, danger, disabled, otherActions, children } =
    props;
  const [failure, setFailure] = useState<unknown>();

  async function submit(values: Values) {
    setFailure(undefined);
    try {
      await onSubmit(values);
    } catch (error) {
      if (!(error instanceof ShownOnFields)) setFailure(error);
    }
  }

  const handleSubmit = form.onSubmit(submit, (errors) =>
    form.getInputNode(Object.keys(errors)[0] ?? '')?.focus(),
  );

  return (
    <form
      noValidate
      onSubmit={(event) => {
        // React passes events up through portals, so a dialog's form would submit the page's too.
        event.stopPropagation();
        handleSubmit(event);
      }}
    >
      <Stack>
        {children}
        {failure !== undefined && <Failure error={failure} />}
        <Group justify="flex-end" gap="xs">
          <Text role="status" size="sm" c="dimmed" mr="auto">
            {form.submitting && busyLabel}
          </Text>
          {otherActions}
          <Button
            type="submit"
            color={danger ? 'red' : undefined}
            loading={form.submitting}
            disabled={disabled}
          >
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
