import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './aside-layout.module.css';

interface AsideLayoutProps {
  aside: ReactNode;
  /** Keeps a short aside in view while the sections scroll. */
  sticky?: boolean;
  children: ReactNode;
}

/** Sections with a narrow column beside them, which goes below on a small screen. */
export function AsideLayout({ aside, sticky, children }: AsideLayoutProps) {
  return (
    <div className={classes.layout}>
      <Stack gap="lg">{children}</Stack>
      <Stack gap="lg" className={sticky ? classes.sticky : undefined}>
        {aside}
      </Stack>
    </div>
  );
}
