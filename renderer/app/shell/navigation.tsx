import { NavLink, Stack, Text } from '@mantine/core';
import { Link, useLocation } from 'react-router';
import { navSections } from '../feature.ts';
import { offeredPages, useVisit } from '../visit.ts';

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const visit = useVisit();
  const { pathname } = useLocation();
  const pages = offeredPages(visit);
  const [current] = pages
    .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`))
    .toSorted((a, b) => b.path.length - a.path.length);

  return (
    <Stack gap="md" h="100%">
      {navSections.map((section) => {
        const entries = pages.filter((page) => page.section === section);
        if (entries.length === 0) return null;
        return (
          <Stack key={section} gap={2}>
            {section !== 'Home' && (
              <Text size="xs" fw={600} c="dimmed" px="sm" pb={4}>
                {section}
              </Text>
            )}
            {entries.map((page) => (
              <NavLink
                key={page.path}
                component={Link}
                to={page.path}
                label={page.label}
                leftSection={<page.icon size={18} stroke={1.7} />}
                aria-current={page === current ? 'page' : undefined}
                bdrs="md"
                fw={500}
                onClick={onNavigate}
              />
            ))}
          </Stack>
        );
      })}
      <Text size="xs" c="dimmed" px="sm" mt="auto">
        Homeport {visit.site.version}
      </Text>
    </Stack>
  );
}
