import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFilters } from './use-filters.ts';

interface Tab {
  /** Its name in the address. */
  value: string;
  label: string;
  content: ReactNode;
}

/** The parts of a long page. A hidden one keeps what was typed into it. */
export function PageTabs({ tabs }: { tabs: [Tab, ...Tab[]] }) {
  const { values, set } = useFilters(['tab']);
  const current = tabs.find(({ value }) => value === values.tab) ?? tabs[0];
  return (
    <Tabs value={current.value} onChange={(tab) => set({ tab })}>
      <Tabs.List mb="lg">
        {tabs.map(({ value, label }) => (
          <Tabs.Tab key={value} value={value} px={{ base: 10, xs: 'md' }} fw={500}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ value, content }) => (
        <Tabs.Panel key={value} value={value}>
          <Stack gap="lg">{content}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
