import { Button, Group } from '@mantine/core';
import { Link } from 'react-router';
import { Figures } from '../../../ui/figures.tsx';
import { formatNumber } from '../../../ui/format.ts';
import { Section } from '../../../ui/section.tsx';
import { CATALOGUE_PATH } from '../work.ts';
import { useWorks } from './use-works.ts';

export default function CataloguePanel() {
  const totals = Object.entries({
    Series: useWorks({ kind: 'series' }).data?.total,
    Films: useWorks({ kind: 'film' }).data?.total,
    Collections: useWorks({ kind: 'collection' }).data?.total,
    Corrected: useWorks({ state: 'locked' }).data?.total,
  });
  if (totals.some(([, total]) => total === undefined)) return null;
  const isNew = totals.every(([, total]) => total === 0);
  const figures = Object.fromEntries(
    totals.map(([label, total = 0]) => [label, formatNumber(total)]),
  );
  return (
    <Section
      title="Films and series"
      description={
        isNew && 'The catalogue fills as Sonarr, Radarr and Plex ask, or as you add to it.'
      }
    >
      {!isNew && <Figures figures={figures} />}
      <Group gap="xs">
        <Button component={Link} to={CATALOGUE_PATH} variant="default">
          Open the catalogue
        </Button>
      </Group>
    </Section>
  );
}
