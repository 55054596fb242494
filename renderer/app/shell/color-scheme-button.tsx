import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { useColorScheme } from '@mantine/hooks';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { useChange } from '../api/use-change.ts';
import { useVisit } from '../visit.ts';

export function ColorSchemeButton() {
  const { user } = useVisit();
  const save = useChange('PATCH /api/me');
  const { setColorScheme } = useMantineColorScheme();
  const systemScheme = useColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const Icon = other === 'dark' ? IconMoon : IconSun;

  function switchOver() {
    // Choosing what the system shows anyway goes back to following it.
    const followsSystem = other === systemScheme;
    setColorScheme(followsSystem ? 'auto' : other);
    if (user) save.start({ body: { theme: followsSystem ? 'system' : other } });
  }

  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={`Switch to ${other} colours`}
      onClick={switchOver}
    >
      <Icon size={18} stroke={1.7} />
    </ActionIcon>
  );
}
