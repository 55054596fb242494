import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A quiet sentence: a side remark, or what stands in for a short list that is empty. */
export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="sm" c="dimmed">
      {children}
    </Text>
  );
}
