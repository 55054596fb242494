import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Dialog } from './dialog.tsx';
import { IconButton } from './icon-button.tsx';

export interface DialogButtonProps extends Pick<
  ButtonProps,
  'variant' | 'color' | 'size' | 'disabled'
> {
  label: string;
  icon?: Icon;
  /** Shows the label only as a tip, for the actions of a row. */
  iconOnly?: boolean;
  /** The dialog's title, where the label will not do. */
  title?: string;
  wide?: boolean;
  /** Drawn afresh each time the dialog opens. */
  children: (close: () => void) => ReactNode;
}

export function DialogButton(props: DialogButtonProps) {
  const { label, icon: Icon, iconOnly, title = label, wide, children, ...look } = props;
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      {iconOnly && Icon ? (
        <IconButton
          icon={Icon}
          label={label}
          disabled={look.disabled}
          aria-haspopup="dialog"
          onClick={open}
        />
      ) : (
        <Button
          {...look}
          leftSection={Icon && <Icon size={16} />}
          aria-haspopup="dialog"
          onClick={open}
        >
          {label}
        </Button>
      )}
      <Dialog opened={isOpen} onClose={close} title={title} wide={wide}>
        {children(close)}
      </Dialog>
    </>
  );
}
