import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './field-pair.module.css';

/** Two fields side by side where they fit, level with each other however long their help is. */
export function FieldPair({ children }: { children: ReactNode }) {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} className={classes.pair}>
      {children}
    </SimpleGrid>
  );
}
