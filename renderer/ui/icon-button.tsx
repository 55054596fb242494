import { ActionIcon, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { MouseEventHandler } from 'react';

interface IconButtonProps {
  icon: Icon;
  label: string;
  disabled?: boolean;
  loading?: boolean;
  'aria-haspopup'?: 'dialog';
  onClick: MouseEventHandler<HTMLButtonElement>;
}

export function IconButton({ icon: Icon, label, ...button }: IconButtonProps) {
  return (
    <Tooltip label={label} openDelay={400}>
      <ActionIcon variant="subtle" color="gray" size={32} aria-label={label} {...button}>
        <Icon size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}
