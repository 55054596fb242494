import { NavLink, Stack, Text } from '@mantine/core';
import {
  IconAdjustmentsHorizontal,
  IconAnchor,
  IconApps,
  IconGavel,
  IconMovie,
  IconServerCog,
  IconUser,
} from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'react-router';
import type { NavGroup, NavSection } from '../feature.ts';
import { isAmong, offeredPages, useVisit } from '../visit.ts';
import classes from './frame.module.css';

const look = { bdrs: 'md', fw: 500, py: { base: 8, sm: 3 } };

const sectionIcons: Record<Exclude<NavSection, 'Home'>, NavGroup['icon']> = {
  'App repository': IconApps,
  Tracker: IconAnchor,
  Moderation: IconGavel,
  'Tracker admin': IconAdjustmentsHorizontal,
  Metadata: IconMovie,
  Administration: IconServerCog,
  You: IconUser,
};

/** Not `scrollIntoView`, which would also move the place where the Tab key starts. */
function reveal(link: HTMLElement | null): void {
  const list = link?.closest('nav');
  if (!link || !list) return;
  const hiddenPx = link.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
  if (hiddenPx > 0) list.scrollTop += hiddenPx + list.clientHeight / 3;
}

/** Of several folds, one is open: the current page's on arriving, or the one that was clicked. */
function useFolds(currentLabel: string | undefined) {
  const [state, setState] = useState({ currentLabel, openLabel: currentLabel });
  if (state.currentLabel !== currentLabel) setState({ currentLabel, openLabel: currentLabel });
  return (label: string) => ({
    label,
    opened: label === state.openLabel,
    onChange: (opens: boolean) => setState({ currentLabel, openLabel: opens ? label : undefined }),
  });
}

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const visit = useVisit();
  const { pathname } = useLocation();
  const pages = offeredPages(visit);
  const [current] = pages
    .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`))
    .toSorted((a, b) => b.path.length - a.path.length);
  const sectionFold = useFolds(current?.section);
  const groupFold = useFolds(current?.group?.label);
  // A member's pages fit on a laptop's screen as they are.
  const foldsSections = isAmong('staff', visit.user);

  const linkTo = (page: (typeof pages)[number]) => (
    <NavLink
      key={page.path}
      ref={page === current ? reveal : undefined}
      component={Link}
      to={page.path}
      label={page.label}
      leftSection={<page.icon size={18} stroke={1.7} />}
      aria-current={page === current ? 'page' : undefined}
      onClick={onNavigate}
      {...look}
    />
  );

  const entriesOf = (sectionPages: typeof pages) =>
    [...Map.groupBy(sectionPages, (page) => page.group)].flatMap(([group, members]) =>
      group ? (
        <Fold key={group.label} icon={group.icon} {...groupFold(group.label)}>
          {members.map(linkTo)}
        </Fold>
      ) : (
        members.map(linkTo)
      ),
    );

  return (
    <Stack gap={0} h="100%">
      {[...Map.groupBy(pages, (page) => page.section)].map(([section, members]) => {
        const entries = entriesOf(members);
        if (section === 'Home') return <div key={section}>{entries}</div>;
        return (
          <div key={section}>
            {foldsSections ? (
              <Fold icon={sectionIcons[section]} {...sectionFold(section)}>
                {entries}
              </Fold>
            ) : (
              <>
                <Text size="xs" fw={600} c="dimmed" px="sm" pt="sm" pb={4}>
                  {section}
                </Text>
                {entries}
              </>
            )}
          </div>
        );
      })}
      <Text size="xs" c="dimmed" px="sm" pt={4} mt="auto">
        Homeport {visit.site.version}
      </Text>
    </Stack>
  );
}

interface FoldProps extends NavGroup {
  opened: boolean;
  onChange: (opens: boolean) => void;
  children: ReactNode;
}

function Fold({ icon: Icon, ...fold }: FoldProps) {
  return (
    <NavLink
      component="button"
      leftSection={<Icon size={18} stroke={1.7} />}
      aria-expanded={fold.opened}
      classNames={{ children: classes.folded }}
      {...look}
      {...fold}
    />
  );
}
