import { Button, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { DialogButton, type DialogButtonProps } from './dialog-button.tsx';
import { Form } from './form.tsx';

interface Question {
  confirmLabel: string;
  /** For where “Cancel” would be the answer to both sides of the question. */
  cancelLabel?: string;
  onConfirm: () => Promise<unknown>;
  /** What will happen. */
  children: ReactNode;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmButton(props: Omit<DialogButtonProps, 'children'> & Question) {
  const { confirmLabel, cancelLabel, onConfirm, children, ...button } = props;
  return (
    <DialogButton title={`${button.label}?`} {...button}>
      {(close) => (
        <Confirmation
          confirmLabel={confirmLabel}
          cancelLabel={cancelLabel}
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
  cancelLabel = 'Cancel',
  onConfirm,
  onCancel,
  children,
}: Question & { onCancel: () => void }) {
  const form = useForm();
  const cancelButton = (
    <Button variant="default" data-autofocus onClick={onCancel}>
      {cancelLabel}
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
