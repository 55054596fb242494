import { Group, Text } from '@mantine/core';
import { Link } from 'react-router';
import { Poster } from '../../../ui/poster.tsx';
import { StateBadges } from '../state-badges.tsx';
import { catalogueEntryPath, kindAndYear, type WorkSummary } from '../work.ts';
import classes from './poster-grid.module.css';

export function PosterGrid({ works }: { works: WorkSummary[] }) {
  return (
    <ul aria-label="Works" className={classes.grid}>
      {works.map((work) => (
        <li key={work.id}>
          <Link
            to={catalogueEntryPath(work.id)}
            className={classes.work}
            data-off={work.isEnabled ? undefined : true}
          >
            <Poster url={work.poster} />
            <Text size="sm" fw={600} lh={1.3} mt={6} lineClamp={2} dir="auto">
              {work.title}
            </Text>
            <Text size="xs" c="dimmed">
              {kindAndYear(work)}
            </Text>
            <Group gap={4} mt={2}>
              <StateBadges work={work} />
            </Group>
          </Link>
        </li>
      ))}
    </ul>
  );
}
