import { Button } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { Link, useLocation, useParams } from 'react-router';
import { useRead } from '../../../app/api/use-read.ts';
import { signInPath } from '../../../app/sign-in-path.ts';
import { useVisit } from '../../../app/visit.ts';
import { AsideLayout } from '../../../ui/aside-layout.tsx';
import { Breakable } from '../../../ui/breakable.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Markdown } from '../../../ui/markdown.tsx';
import { PageNotice } from '../../../ui/page-notice.tsx';
import { Page } from '../../../ui/page.tsx';
import { Section } from '../../../ui/section.tsx';
import { StarButton } from '../../favorites/star-button.tsx';
import { EventBanner } from '../../freeleech/event-banner.tsx';
import { ObligationSection } from '../../hit-and-run/obligation-section.tsx';
import { ThreadSection } from '../../moderation/thread-section.tsx';
import { ReportButton } from '../../reports/report-button.tsx';
import { DownloadButton } from '../download-button.tsx';
import { NewHashNote } from '../new-hash-note.tsx';
import classes from '../nfo.module.css';
import { TorrentSummary } from '../torrent-row.tsx';
import { type DetailProps, partOf, workName } from '../torrent.ts';
import { CommentsSection } from './comments-section.tsx';
import { CrossSeedsSection } from './cross-seeds-section.tsx';
import { FactsSection } from './facts-section.tsx';
import { FilesSection } from './files-section.tsx';
import { ManageButtons } from './manage-buttons.tsx';
import { SwarmSection } from './swarm-section.tsx';
import { WorkSection } from './work-section.tsx';

export default function TorrentPage() {
  const { hash = '' } = useParams();
  const { user } = useVisit();
  const location = useLocation();
  const read = useRead('GET /api/torrents/:hash', { params: { hash } });
  const action = (
    <Button component={Link} to={user ? '/torrents' : signInPath(location)} variant="default">
      {user ? 'Browse the torrents' : 'Sign in to look again'}
    </Button>
  );
  const missing = (
    <PageNotice icon={IconFileOff} title="There is no such torrent" action={action}>
      It may have been deleted, or not be accepted yet.
    </PageNotice>
  );
  return (
    <Loaded read={read} missing={missing}>
      {(torrent) => <Detail torrent={torrent} />}
    </Loaded>
  );
}

function Detail({ torrent }: DetailProps) {
  const { user } = useVisit();
  const { title, release, description, nfo, canEdit, status } = torrent;
  // This read fetches a work that is not held, so it may know one that the torrent did not.
  const card = useRead('GET /api/torrents/:hash/work', { params: { hash: torrent.infoHash } }).data
    ?.work;
  const named = card ?? torrent.work ?? { title: release.workTitle, year: release.year };
  const work = workName(named.title, named.year);
  const heading = [work, partOf(release)].filter(Boolean).join(': ');
  const thread = canEdit && <ThreadSection torrent={torrent} />;
  const awaitsOwnSeed =
    user?.id === torrent.uploader?.id && torrent.seeders + torrent.snatches === 0;

  return (
    <Page
      title={heading}
      description={
        <>
          {title !== heading && (
            <div>
              <Breakable>{title}</Breakable>
            </div>
          )}
          <TorrentSummary torrent={torrent} withUploader />
        </>
      }
      actions={
        <>
          {user && <StarButton hash={torrent.infoHash} isFavorite={torrent.isFavorite} />}
          {canEdit && <ManageButtons torrent={torrent} />}
          <ReportButton type="torrent" id={torrent.infoHash} ownerId={torrent.uploader?.id} />
          <DownloadButton torrent={torrent} />
        </>
      }
    >
      <EventBanner />
      {user && awaitsOwnSeed && status !== 'rejected' && <NewHashNote torrent={torrent} />}
      <AsideLayout
        aside={
          <>
            {user && <ObligationSection hash={torrent.infoHash} />}
            <FactsSection torrent={torrent} />
            <SwarmSection torrent={torrent} />
          </>
        }
      >
        {status !== 'accepted' && thread}
        {card && <WorkSection work={card} isListed={status === 'accepted'} />}
        {description && (
          <Section title="Description">
            <Markdown>{description}</Markdown>
          </Section>
        )}
        {nfo && (
          <Section title="NFO">
            <pre className={`${classes.art} ${classes.sheet}`} tabIndex={0}>
              {nfo}
            </pre>
          </Section>
        )}
        <FilesSection torrent={torrent} />
        {user && <CrossSeedsSection torrent={torrent} />}
        <CommentsSection torrent={torrent} />
        {status === 'accepted' && thread}
      </AsideLayout>
    </Page>
  );
}
