import { Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';

/** Holds the one list of a page, which needs no title besides the page's. */
export function Card({ children }: { children: ReactNode }) {
  return (
    <Paper withBorder p={{ base: 'md', sm: 'lg' }}>
      <Stack>{children}</Stack>
    </Paper>
  );
}
