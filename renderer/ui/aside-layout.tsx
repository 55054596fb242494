import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './aside-layout.module.css';

/** Sections with a narrow column beside them, which goes below on a small screen. */
export function AsideLayout({ aside, children }: { aside: ReactNode; children: ReactNode }) {
  return (
    <div className={classes.layout}>
      <Stack gap="lg">{children}</Stack>
      <Stack gap="lg">{aside}</Stack>
    </div>
  );
}
