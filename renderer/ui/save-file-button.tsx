import { Button, type ButtonProps } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';

/** Saves what an address answers, under the name that the server gives it. */
export function SaveFileButton(props: ButtonProps & { href: string }) {
  return (
    <Button
      component="a"
      download
      variant="default"
      leftSection={<IconDownload size={16} />}
      {...props}
    />
  );
}
