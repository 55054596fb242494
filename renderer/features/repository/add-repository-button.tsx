import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure, useFocusReturn } from '@mantine/hooks';
import { IconQrcode } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';

// The button is on the first public page, which the dialog's code would make a sixth heavier.
const AddRepositoryDialog = lazy(() => import('./add-repository-dialog.tsx'));

export function AddRepositoryButton({ variant }: Pick<ButtonProps, 'variant'>) {
  const [isOpen, { open, close }] = useDisclosure();
  useFocusReturn({ opened: isOpen });
  return (
    <>
      <Button variant={variant} leftSection={<IconQrcode size={16} />} onClick={open}>
        Add this repository
      </Button>
      <Suspense>{isOpen && <AddRepositoryDialog onClose={close} />}</Suspense>
    </>
  );
}
