import { Scroller, Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './page-tabs.module.css';
import { useFilters } from './use-filters.ts';

interface Tab {
  /** Its name in the address. */
  value: string;
  label: string;
  content: ReactNode;
}

/** The arrow keys already reach every tab. */
const forPointersOnly = { tabIndex: -1, 'aria-hidden': true };

/** Sideways only: `scrollIntoView` would also move a page whose tabs are below the fold. */
function reveal(tab: HTMLElement | null): void {
  const track = tab?.closest('[role=presentation]');
  if (!tab || !track) return;
  track.scrollLeft = tab.offsetLeft - (track.clientWidth - tab.offsetWidth) / 2;
}

interface PageTabsProps {
  tabs: [Tab, ...Tab[]];
  /** Shown in place of the first, while the address names none. */
  preferred?: string;
}

/** The parts of a long page. A hidden one keeps what was typed into it. */
export function PageTabs({ tabs, preferred }: PageTabsProps) {
  const { values, set } = useFilters(['tab']);
  const current = tabs.find(({ value }) => value === (values.tab || preferred)) ?? tabs[0];
  return (
    <Tabs
      color="var(--mantine-color-anchor)"
      value={current.value}
      onChange={(tab) => set({ tab })}
    >
      <Scroller
        mb="lg"
        draggable={false}
        controlSize={36}
        classNames={{ root: classes.scroller, content: classes.content }}
        startControlProps={forPointersOnly}
        endControlProps={forPointersOnly}
      >
        <Tabs.List className={classes.list}>
          {tabs.map(({ value, label }) => (
            <Tabs.Tab
              key={value}
              ref={value === current.value ? reveal : undefined}
              value={value}
              className={classes.tab}
              px={{ base: 10, xs: 'md' }}
              fw={500}
            >
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
      </Scroller>
      {tabs.map(({ value, content }) => (
        <Tabs.Panel key={value} value={value}>
          <Stack gap="lg">{content}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
