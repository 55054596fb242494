import { Anchor, type ButtonProps, Stack } from '@mantine/core';
import { IconQrcode } from '@tabler/icons-react';
import { Link } from 'react-router';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Connection } from './connection.tsx';

export function AddRepositoryButton({ variant }: Pick<ButtonProps, 'variant'>) {
  return (
    <DialogButton label="Add this repository" icon={IconQrcode} variant={variant}>
      {() => (
        <Stack gap="sm">
          <Connection />
          <PrivateAppsHint />
        </Stack>
      )}
    </DialogButton>
  );
}

export function PrivateAppsHint() {
  return (
    <Hint>
      This code gives the public apps. For private ones too,{' '}
      <Anchor component={Link} to="/account">
        add the phone to your account
      </Anchor>
      .
    </Hint>
  );
}
