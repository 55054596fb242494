import { useMantineColorScheme } from '@mantine/core';
import { useEffect, useEffectEvent } from 'react';
import type { User } from '../visit.ts';

/** An account's theme replaces the one that this browser remembers. A visitor keeps that one. */
export function useAccountTheme(theme: User['theme'] | undefined): void {
  const apply = useEffectEvent(useMantineColorScheme().setColorScheme);
  useEffect(() => {
    if (theme) apply(theme === 'system' ? 'auto' : theme);
  }, [theme]);
}
