import { Alert } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface NoteProps {
  /** Something can go wrong, as opposed to being good to know. */
  warning?: boolean;
  title?: string;
  children: ReactNode;
}

export function Note({ warning = false, title, children }: NoteProps) {
  return (
    <Alert
      role="note"
      color={warning ? 'yellow' : undefined}
      icon={warning ? <IconAlertTriangle /> : <IconInfoCircle />}
      title={title}
    >
      {children}
    </Alert>
  );
}
