import { Anchor, Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconMovieOff, IconRefresh } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { notifyFailure, useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { useVisit } from '../../../app/visit.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { Note } from '../../../ui/note.tsx';
import { Page } from '../../../ui/page.tsx';
import { PageNotice } from '../../../ui/page-notice.tsx';
import { PageTabs } from '../../../ui/page-tabs.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { TrackerTab } from '../../linked-works/tracker-tab.tsx';
import { EpisodesTab } from '../episodes/episodes-tab.tsx';
import { StateBadges } from '../state-badges.tsx';
import { CATALOGUE_PATH, kindAndYear, type Work } from '../work.ts';
import { DetailsTab } from './details-tab.tsx';
import { HeldRefreshNote } from './held-refresh.tsx';
import { PicturesTab } from './pictures-tab.tsx';
import { ServingTab } from './serving-tab.tsx';
import { TitlesTab } from './titles-tab.tsx';

export default function WorkPage() {
  const id = Number(useParams().id);
  const read = useRead('GET /api/v1/admin/works/:id', { params: { id } });
  return (
    <Loaded read={read} missing={<NoSuchWork />}>
      {(work) => <LoadedWork key={work.id} work={work} />}
    </Loaded>
  );
}

function NoSuchWork() {
  const back = (
    <Button component={Link} to={CATALOGUE_PATH} variant="default">
      Go to the catalogue
    </Button>
  );
  return (
    <PageNotice icon={IconMovieOff} title="There is no such work" action={back}>
      It may have been deleted.
    </PageNotice>
  );
}

function LoadedWork({ work }: { work: Work }) {
  const episodes = { value: 'episodes', label: 'Episodes', content: <EpisodesTab work={work} /> };
  const hasTracker = useVisit().site.services.includes('tracker') && work.kind !== 'collection';
  const tracker = { value: 'tracker', label: 'Tracker', content: <TrackerTab workId={work.id} /> };
  return (
    <Page
      title={work.title}
      picture={<Poster url={work.poster} width={64} />}
      description={
        <Group gap="4px 8px">
          {kindAndYear(work)}
          <StateBadges work={work} />
        </Group>
      }
      actions={!work.isManual && <RefreshButton work={work} />}
    >
      {work.hasHeldRefresh && <HeldRefreshNote work={work} />}
      {work.failure && (
        <Note warning title="The last refresh failed">
          {work.failure} The stored copy is still served.{' '}
          <Anchor component={Link} to="/admin/sources" c="inherit">
            See the sources
          </Anchor>
        </Note>
      )}
      <PageTabs
        tabs={[
          { value: 'details', label: 'Details', content: <DetailsTab work={work} /> },
          ...(work.kind === 'series' ? [episodes] : []),
          { value: 'titles', label: 'Titles', content: <TitlesTab work={work} /> },
          { value: 'pictures', label: 'Pictures', content: <PicturesTab work={work} /> },
          { value: 'serving', label: 'Serving', content: <ServingTab work={work} /> },
          ...(hasTracker ? [tracker] : []),
        ]}
      />
    </Page>
  );
}

function RefreshButton({ work: { id } }: { work: Work }) {
  const refresh = useChange('POST /api/v1/admin/works/:id/refresh');

  async function refreshNow() {
    const { failure, hasHeldRefresh } = await refresh.run({ params: { id } });
    if (failure) notifications.show({ message: 'The refresh failed.', color: 'red' });
    else if (hasHeldRefresh) notifications.show({ message: 'Held for review.', color: 'yellow' });
    else notifications.show({ message: 'Refreshed.', color: 'green' });
  }

  return (
    <Button
      variant="default"
      leftSection={<IconRefresh size={16} />}
      loading={refresh.isBusy}
      onClick={() => void refreshNow().catch(notifyFailure)}
    >
      Refresh now
    </Button>
  );
}
