import { Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Answer } from '../../app/api/contract.ts';
import { count, formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { TorrentRows } from '../torrents/torrent-row.tsx';
import type { Torrent } from '../torrents/torrent.ts';
import { Opener } from './opener.tsx';
import classes from './work-row.module.css';

type Buckets = Answer<'GET /api/torrents/group'>;
type Season = Buckets['seasons'][number];

/** So few that folding them would save no room. */
const FEW_RELEASES = 3;

/** One work's releases, by season and episode. */
export function Shelves({ buckets: { integral, seasons, releases, total } }: { buckets: Buckets }) {
  const shown = integral.length + releases.length + seasons.flatMap(releasesOf).length;
  return (
    <>
      <Shelf title="Several seasons, or all" torrents={integral} />
      {seasons.map((season) => (
        <SeasonShelves
          key={season.season}
          season={season}
          startsOpen={seasons.length === 1 || shown <= FEW_RELEASES}
        />
      ))}
      {releases.length > 0 && <TorrentRows torrents={releases} plain />}
      {shown < total && (
        <Hint>These are the newest {formatNumber(shown)}. Filter to find older ones.</Hint>
      )}
    </>
  );
}

const releasesOf = ({ packs, episodes }: Season) => [
  ...packs,
  ...episodes.flatMap(({ releases }) => releases),
];

function SeasonShelves({ season, startsOpen }: { season: Season; startsOpen: boolean }) {
  const [isOpen, { toggle }] = useDisclosure(startsOpen);
  return (
    <>
      <Opener isOpen={isOpen} onToggle={toggle}>
        {season.season === null ? 'Episodes' : `Season ${season.season}`}{' '}
        <Text span inherit c="dimmed" fw={400}>
          · {count(releasesOf(season).length, 'release')}
        </Text>
      </Opener>
      {isOpen && (
        <Stack gap="md" className={classes.inside}>
          <Shelf title="Whole season" torrents={season.packs} />
          {season.episodes.map(({ episode, airDate, releases }) => (
            <Shelf
              key={episode ?? airDate}
              title={airDate ?? `Episode ${episode}`}
              torrents={releases}
            />
          ))}
        </Stack>
      )}
    </>
  );
}

function Shelf({ title, torrents }: { title: string; torrents: Torrent[] }) {
  if (torrents.length === 0) return null;
  return (
    <Stack role="group" aria-label={title} gap={2}>
      <Text size="xs" fw={600} c="dimmed">
        {title}
      </Text>
      <TorrentRows torrents={torrents} plain />
    </Stack>
  );
}
