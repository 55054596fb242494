import { Group, Text } from '@mantine/core';
import { IconPencil, IconPhoto } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { count } from '../../../ui/format.ts';
import { Poster } from '../../../ui/poster.tsx';
import { Section } from '../../../ui/section.tsx';
import { LockedBadge } from '../fields/lock-buttons.tsx';
import { MediaForm } from '../fields/media-form.tsx';
import { PartForm } from '../fields/part-form.tsx';
import { seasonSpecs } from '../fields/specs.ts';
import { seasonName } from '../work.ts';
import type { Season } from './episode.ts';
import { WithLanguages } from './lock-rows.tsx';

interface SeasonSectionProps {
  workId: number;
  number: number;
  /** Only the aired order's seasons have details of their own. */
  season?: Season;
  children: ReactNode;
}

export function SeasonSection({ workId, number, season, children }: SeasonSectionProps) {
  const name = seasonName(number);
  const ownTitle = season?.title === name ? undefined : season?.title;
  return (
    <Section
      title={ownTitle ? `${name}: ${ownTitle}` : name}
      description={season?.year}
      actions={season && <SeasonActions workId={workId} season={season} />}
    >
      {season && Boolean(season.preview ?? season.overview) && (
        <Group wrap="nowrap" align="flex-start">
          {season.preview && <Poster url={season.preview} width={48} />}
          <Text size="sm" dir="auto" lineClamp={3}>
            {season.overview}
          </Text>
        </Group>
      )}
      {children}
    </Section>
  );
}

function SeasonActions({ workId, season }: { workId: number; season: Season }) {
  const { number, locks } = season;
  const name = seasonName(number);
  return (
    <Group gap={6}>
      {locks.length > 0 && <LockedBadge>{count(locks.length, 'lock')}</LockedBadge>}
      <DialogButton label={`Edit ${name}`} icon={IconPencil} iconOnly wide>
        {(close) => (
          <WithLanguages workId={workId} part={{ season: number }} locks={locks} onDone={close}>
            <PartForm
              workId={workId}
              address={{ season: number }}
              specs={seasonSpecs}
              served={season}
              unlocked={season.unlocked ?? {}}
              locks={locks}
              onDone={close}
            />
          </WithLanguages>
        )}
      </DialogButton>
      <DialogButton label={`Change the poster of ${name}`} icon={IconPhoto} iconOnly>
        {(close) => (
          <MediaForm
            workId={workId}
            address={{ season: number, field: 'poster' }}
            current={season.poster}
            isLocked={locks.some(({ field }) => field === 'poster')}
            onDone={close}
          />
        )}
      </DialogButton>
    </Group>
  );
}
