import { Button, Group, Stack, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { type ReactNode, useEffect, useReducer, useRef, useState } from 'react';
import { ShownOnFields } from '../app/api/field-errors.ts';
import { Failure } from './failure.tsx';

// A password field marks only the box around its input.
const FIELD_AT_FAULT = '[aria-invalid=true]:not(div), [data-error] input';

interface FormProps<Values> {
  form: Pick<UseFormReturnType<Values>, 'onSubmit' | 'submitting'>;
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

  // On a long form the field at fault may be out of view, and the button would seem to do nothing.
  const element = useRef<HTMLFormElement>(null);
  const [refusals, noteRefusal] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    if (refusals > 0) element.current?.querySelector<HTMLElement>(FIELD_AT_FAULT)?.focus();
  }, [refusals]);

  async function submit(values: Values) {
    setFailure(undefined);
    try {
      await onSubmit(values);
    } catch (error) {
      if (error instanceof ShownOnFields) noteRefusal();
      else setFailure(error);
    }
  }

  const handleSubmit = form.onSubmit(submit, () => noteRefusal());

  return (
    <form
      ref={element}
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
