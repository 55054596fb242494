import { Modal, type ModalProps } from '@mantine/core';

interface DialogProps extends Pick<ModalProps, 'opened' | 'onClose' | 'title' | 'children'> {
  wide?: boolean;
}

export function Dialog({ wide, ...modal }: DialogProps) {
  // A stray click outside must not throw away a form, or a key that is shown once.
  return <Modal {...modal} size={wide ? 720 : 480} padding="lg" closeOnClickOutside={false} />;
}
