import { Badge, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Dotted } from '../../ui/dotted.tsx';
import { count } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { MultiplierBadges } from '../freeleech/multiplier-badges.tsx';
import { RowPoster } from '../linked-works/row-poster.tsx';
import { SwarmCounts } from '../torrents/swarm-counts.tsx';
import { categoryPath, workName } from '../torrents/torrent.ts';
import { useTorrentFilters } from './filters.ts';
import { Opener } from './opener.tsx';
import { Shelves } from './shelves.tsx';
import classes from './work-row.module.css';

/** With its gap. Left free, so that a work's counts stand above those of its releases. */
const DOWNLOAD_ICON_WIDTH = 38;

type Work = Item<'GET /api/torrents/groups'>;

/** A film, series or other work, which opens into those of its releases that the filters leave. */
export function WorkRow({ work, withPoster }: { work: Work; withPoster: boolean }) {
  const { key, latest, releaseCount, seasons, resolutions } = work;
  const { title, year } = work.work ?? work;
  const [isOpen, { toggle }] = useDisclosure();
  return (
    <Row
      picture={withPoster && <RowPoster work={work.work} />}
      title={
        <Opener isOpen={isOpen} onToggle={toggle}>
          {workName(title, year)}
        </Opener>
      }
      badges={
        <>
          {resolutions.map((resolution) => (
            <Badge key={resolution} color="gray">
              {resolution}
            </Badge>
          ))}
          <MultiplierBadges of={latest} />
        </>
      }
      detail={
        <div className={classes.summary}>
          <Dotted>
            {categoryPath(latest.category)}
            {seasons.length > 0 && count(seasons.length, 'season')}
            {count(releaseCount, 'release')}
            <Time at={latest.acceptedAt ?? latest.createdAt} />
          </Dotted>
          <SwarmCounts of={work} hiddenFrom="xs" />
        </div>
      }
      actions={<SwarmCounts of={work} visibleFrom="xs" mr={DOWNLOAD_ICON_WIDTH} />}
    >
      {isOpen && (
        <Stack gap="sm" className={classes.inside}>
          <Releases workKey={key} />
        </Stack>
      )}
    </Row>
  );
}

function Releases({ workKey }: { workKey: string }) {
  const { query } = useTorrentFilters();
  const read = useRead('GET /api/torrents/group', { query: { ...query, key: workKey } });
  return <Loaded read={read}>{(buckets) => <Shelves buckets={buckets} />}</Loaded>;
}
