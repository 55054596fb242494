import { Button, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { DialogButton, type DialogButtonProps } from './dialog-button.tsx';
import { Form } from './form.tsx';

interface Question {
  confirmLabel: string;
  onConfirm: () => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmButton(props: Omit<DialogButtonProps, 'children'> & Question) {
  const { confirmLabel, onConfirm, children, ...button } = props;
  return (
    <DialogButton {...button}>
      {(close) => (
        <Confirmation
          confirmLabel={confirmLabel}
          onConfirm={() => onConfirm().then(close)}
          onCancel={close}
        >
          {children}
        </Confirmation>
      )}
    </DialogButton>
  );
}

function Confirmation({
  confirmLabel,
  onConfirm,
  onCancel,
  children,
}: Question & { onCancel: () => void }) {
  const form = useForm();
  const cancelButton = (
    <Button variant="default" data-autofocus onClick={onCancel}>
      Cancel
    </Button>
  );
  return (
    <Form
      form={form}
      onSubmit={onConfirm}
      submitLabel={confirmLabel}
      danger
      otherActions={cancelButton}
    >
      <Text size="sm">{children}</Text>
    </Form>
  );
}
