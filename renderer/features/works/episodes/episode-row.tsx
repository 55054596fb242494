import { Badge, Box, Checkbox, Text } from '@mantine/core';
import { IconEye, IconEyeOff, IconPencil, IconPhoto } from '@tabler/icons-react';
import { useChange } from '../../../app/api/use-change.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { DeleteButton } from '../../../ui/delete-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { count, formatDay } from '../../../ui/format.ts';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { Row } from '../../../ui/rows.tsx';
import { LockedBadge } from '../fields/lock-buttons.tsx';
import { MediaForm } from '../fields/media-form.tsx';
import { PartForm } from '../fields/part-form.tsx';
import { episodeSpecs, finaleNames, placeSpecs, specialSpecs } from '../fields/specs.ts';
import { placeName } from '../work.ts';
import type { Episode } from './episode.ts';
import { WithLanguages } from './lock-rows.tsx';

interface EpisodeProps {
  workId: number;
  episode: Episode;
}

interface EpisodeRowProps extends EpisodeProps {
  /** Its numbers are those of the aired order, the only ones that can be changed. */
  isAired: boolean;
  isSelected: boolean;
  onToggle: () => void;
}

export function EpisodeRow({ workId, episode, isAired, isSelected, onToggle }: EpisodeRowProps) {
  const { key, title, airDate, absolute, runtime, finaleType, isHidden, locks, unlocked } = episode;
  const place = placeName(episode);
  const formerPlace = isAired && unlocked && placeName(unlocked) !== place && placeName(unlocked);
  const lockCount = locks.filter(({ field }) => field !== 'isHidden').length;
  const isSpecial = episode.season === 0 || locks.some(({ field }) => field in specialSpecs);
  const facts = [
    airDate ? formatDay(airDate) : 'No air date',
    runtime && `${runtime} min`,
    absolute && `No. ${absolute} overall`,
    finaleType && finaleNames[finaleType],
    formerPlace && `Moved from ${formerPlace}`,
  ];

  return (
    <Row
      picture={
        <>
          {isAired && (
            <Checkbox aria-label={`Select ${place}`} checked={isSelected} onChange={onToggle} />
          )}
          <Box visibleFrom="xs">
            <Poster url={episode.preview} width={72} landscape />
          </Box>
        </>
      }
      title={
        <Text inherit td={isHidden ? 'line-through' : undefined}>
          <Text span inherit c="dimmed" fw={500}>
            {place}
          </Text>{' '}
          <bdi>{title ?? 'Untitled'}</bdi>
        </Text>
      }
      badges={
        <>
          {isHidden && <Badge color="gray">Hidden</Badge>}
          {episode.isManual && <Badge color="gray">Added by hand</Badge>}
          {lockCount > 0 && <LockedBadge>{count(lockCount, 'lock')}</LockedBadge>}
        </>
      }
      detail={facts.filter(Boolean).join(' · ')}
      actions={
        <>
          <DialogButton label={`Edit ${place}`} icon={IconPencil} iconOnly wide>
            {(close) => (
              <WithLanguages
                workId={workId}
                part={{ episodeKey: key }}
                locks={locks}
                onDone={close}
              >
                <PartForm
                  workId={workId}
                  address={{ episodeKey: key }}
                  specs={{
                    ...(isAired && placeSpecs),
                    ...episodeSpecs,
                    ...(isSpecial && specialSpecs),
                  }}
                  served={episode}
                  unlocked={unlocked ?? episode}
                  locks={locks}
                  onDone={close}
                />
              </WithLanguages>
            )}
          </DialogButton>
          <DialogButton label={`Change the still of ${place}`} icon={IconPhoto} iconOnly>
            {(close) => (
              <MediaForm
                workId={workId}
                address={{ episodeKey: key, field: 'image' }}
                current={episode.image}
                isLocked={locks.some(({ field }) => field === 'image')}
                onDone={close}
              />
            )}
          </DialogButton>
          {episode.isManual && !isHidden ? (
            <RemoveButton workId={workId} episode={episode} />
          ) : (
            <HideButton workId={workId} episode={episode} />
          )}
        </>
      }
    />
  );
}

function HideButton({ workId, episode }: EpisodeProps) {
  const change = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'Saved.' });
  const params = { id: workId };
  const address = { episodeKey: episode.key, field: 'isHidden' };
  const place = placeName(episode);
  return episode.isHidden ? (
    <IconButton
      icon={IconEye}
      label={`Show ${place} again`}
      loading={change.isBusy}
      onClick={() => change.start({ params, body: { lift: [address] } })}
    />
  ) : (
    <ConfirmButton
      label={`Hide ${place}`}
      icon={IconEyeOff}
      iconOnly
      confirmLabel="Hide"
      onConfirm={() => change.run({ params, body: { set: [{ ...address, value: true }] } })}
    >
      It is left out of every order, and Sonarr drops it from its list. You can show it again.
    </ConfirmButton>
  );
}

function RemoveButton({ workId, episode }: EpisodeProps) {
  const remove = useChange('DELETE /api/v1/admin/works/:id/episodes/:key', { done: 'Removed.' });
  return (
    <DeleteButton
      label={`Remove ${placeName(episode)}`}
      confirmLabel="Remove"
      onConfirm={() => remove.run({ params: { id: workId, key: episode.key } })}
    >
      It goes for good, and Sonarr drops it from its list.
    </DeleteButton>
  );
}
