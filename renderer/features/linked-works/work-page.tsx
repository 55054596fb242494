import { Button } from '@mantine/core';
import { IconMovieOff, IconPencil } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Dotted } from '../../ui/dotted.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { PageNotice } from '../../ui/page-notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Poster } from '../../ui/poster.tsx';
import { UserText } from '../../ui/user-text.tsx';
import { NewRequestButton } from '../requests/request-forms.tsx';
import { workName } from '../torrents/torrent.ts';
import { CATALOGUE_PATH } from '../works/work.ts';
import { WorkLinks } from './work-links.tsx';
import type { WorkWithLinks } from './work.ts';

export default function WorkPage() {
  const id = Number(useParams().id);
  const read = useRead('GET /api/works/:id', { params: { id } });
  const action = (
    <Button component={Link} to="/torrents" variant="default">
      Browse the torrents
    </Button>
  );
  const missing = (
    <PageNotice icon={IconMovieOff} title="The tracker has nothing of this work" action={action}>
      A film or series has a page while an accepted torrent or a request names it.
    </PageNotice>
  );
  return (
    <Loaded read={read} missing={missing}>
      {(work) => <Detail key={id} work={work} />}
    </Loaded>
  );
}

function Detail({ work }: { work: WorkWithLinks }) {
  const { user } = useVisit();
  const correct = (
    <Button
      component={Link}
      to={`${CATALOGUE_PATH}/${work.id}`}
      variant="default"
      leftSection={<IconPencil size={16} />}
    >
      Correct it
    </Button>
  );
  return (
    <Page
      title={workName(work.title, work.year)}
      picture={<Poster url={work.poster} width={80} />}
      description={<Dotted>{[work.kind === 'film' ? 'Film' : 'Series', ...work.genres]}</Dotted>}
      actions={
        <>
          {user?.isAdmin && correct}
          <NewRequestButton label="Request a release" work={work} />
        </>
      }
    >
      {work.overview && <UserText>{work.overview}</UserText>}
      <WorkLinks work={work} />
    </Page>
  );
}
