import { Badge, Button, Group, ScrollArea, Stack, Switch, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { orderNames, sourceTitles } from '../../../../server/metadata/catalogue/terms.shared.ts';
import type { Answer } from '../../../app/api/contract.ts';
import { notifyFailure, useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { type Column, DataTable } from '../../../ui/data-table.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { count, formatDay } from '../../../ui/format.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Note } from '../../../ui/note.tsx';
import { Time } from '../../../ui/time.tsx';
import { placeName, seasonName, type Work } from '../work.ts';

const HELD = 'GET /api/v1/admin/works/:id/held-refresh';

type Held = Answer<typeof HELD>;
type Place = Held['places'][number] & { id: string };

const isChanged = ({ before, after }: Place) =>
  !before || !after || before.title !== after.title || before.airDate !== after.airDate;

const columns: Column<Place>[] = [
  {
    title: 'Episode',
    cell: ({ id }) => (
      <Text inherit textWrap="nowrap">
        {id}
      </Text>
    ),
  },
  {
    title: 'Before',
    cell: ({ before }) => (before ? <Side {...before} /> : <Badge color="green">New</Badge>),
  },
  {
    title: 'After',
    cell: ({ after }) => (after ? <Side {...after} /> : <Badge color="red">Gone</Badge>),
  },
];

function Side({ title = 'Untitled', airDate }: NonNullable<Place['before']>) {
  return (
    <>
      {title}
      <Text size="xs" c="dimmed">
        {airDate && formatDay(airDate)}
      </Text>
    </>
  );
}

export function HeldRefreshNote({ work }: { work: Work }) {
  return (
    <Note warning title="A refresh is held for your review">
      <Group justify="space-between" gap="xs">
        It would make Sonarr drop episodes, so the stored list is still served.
        <DialogButton
          label="Review"
          title="Review the held refresh"
          variant="default"
          size="xs"
          wide
        >
          {() => <Review workId={work.id} />}
        </DialogButton>
      </Group>
    </Note>
  );
}

function Review({ workId }: { workId: number }) {
  const params = { id: workId };
  const read = useRead(HELD, { params });
  const queries = useQueryClient();
  const review = useChange('POST /api/v1/admin/works/:id/held-refresh', { reread: 'later' });

  async function decide(accept: boolean) {
    await review.run({ params, body: { accept } });
    notifications.show({ message: accept ? 'Accepted.' : 'Turned down.', color: 'green' });
    // All but the held refresh itself, which is no more.
    await queries.refetchQueries({
      type: 'active',
      predicate: ({ queryKey }) => queryKey[0] !== HELD,
    });
  }

  return (
    <Loaded read={read}>
      {(held) => (
        <Stack>
          <Comparison held={held} />
          <Hint>
            If you turn it down, it is held again at the next refresh, unless the source has
            corrected its list by then.
          </Hint>
          <Group justify="flex-end" gap="xs">
            <Button
              variant="default"
              disabled={review.isBusy}
              onClick={() => void decide(false).catch(notifyFailure)}
            >
              Turn down
            </Button>
            <Button
              color="red"
              disabled={review.isBusy}
              onClick={() => void decide(true).catch(notifyFailure)}
            >
              Accept, and drop {count(held.lostEpisodes, 'episode')}
            </Button>
          </Group>
        </Stack>
      )}
    </Loaded>
  );
}

function Comparison({ held }: { held: Held }) {
  const { source, heldAt, order, lostSeasons, lostEpisodes } = held;
  const [showsAll, setShowsAll] = useState(false);
  const places = held.places.map((place) => ({ ...place, id: placeName(place) }));
  const seasons = new Intl.ListFormat('en').format(lostSeasons.map(seasonName));
  return (
    <>
      <Text size="sm">
        {sourceTitles[source]} no longer lists {count(lostEpisodes, 'episode')} of the{' '}
        {orderNames[order]}
        {seasons && `, including all of ${seasons}`}. This was first seen <Time at={heldAt} />.
      </Text>
      <Switch
        label="Show unchanged episodes too"
        checked={showsAll}
        onChange={({ currentTarget }) => setShowsAll(currentTarget.checked)}
      />
      <ScrollArea.Autosize
        mah="45vh"
        type="auto"
        viewportProps={{ tabIndex: 0, role: 'group', 'aria-label': 'Before and after' }}
      >
        <DataTable entries={showsAll ? places : places.filter(isChanged)} columns={columns} />
      </ScrollArea.Autosize>
    </>
  );
}
