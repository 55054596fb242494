import { EmptyState } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export interface EmptyProps {
  icon: Icon;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

/** Stands where a list would be, and says how to fill it. */
export function Empty({ icon: Icon, title, action, children }: EmptyProps) {
  return (
    <EmptyState
      variant="light"
      size="sm"
      py="xl"
      icon={<Icon stroke={1.6} />}
      title={title}
      description={children}
    >
      {action && <EmptyState.Actions>{action}</EmptyState.Actions>}
    </EmptyState>
  );
}
