import { Anchor, Button, Group } from '@mantine/core';
import { IconUserOff } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { AsideLayout } from '../../ui/aside-layout.tsx';
import { Facts } from '../../ui/facts.tsx';
import { formatBytes, formatDate, formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { PageNotice } from '../../ui/page-notice.tsx';
import { Page } from '../../ui/page.tsx';
import { nameOf, PersonBadges } from '../../ui/person.tsx';
import { Picture } from '../../ui/picture.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { formatRatio } from '../members/ratio.ts';
import { ReportButton } from '../reports/report-button.tsx';
import { browsePath } from '../search/filters.ts';
import { TorrentRows } from '../torrents/torrent-row.tsx';
import { FollowButton } from './follow-button.tsx';

const UPLOADS_PER_PAGE = 20;

interface ProfileProps {
  member: Answer<'GET /api/users/:id'>;
}

export default function ProfilePage() {
  const id = Number(useParams().id);
  const read = useRead('GET /api/users/:id', { params: { id } });
  const missing = (
    <PageNotice icon={IconUserOff} title="There is no such member">
      The account may have been deleted.
    </PageNotice>
  );
  return (
    <Loaded read={read} missing={missing}>
      {(member) => <Profile member={member} />}
    </Loaded>
  );
}

function Profile({ member }: ProfileProps) {
  const { bio, uploaded, downloaded, lastSeenAt } = member;
  const facts = {
    Joined: formatDate(member.createdAt),
    'Last seen': lastSeenAt && <Time at={lastSeenAt} />,
    Uploaded: formatBytes(uploaded),
    Downloaded: formatBytes(downloaded),
    Ratio: formatRatio(uploaded, downloaded),
    Torrents: formatNumber(member.uploadsCount),
    Followers: formatNumber(member.followersCount),
  };
  return (
    <Page
      title={nameOf(member)}
      picture={<Picture url={null} name={nameOf(member)} size={56} />}
      description={
        <Group gap="2px 6px">
          {member.displayName && <bdi>{member.username}</bdi>}
          <PersonBadges person={member} />
        </Group>
      }
      actions={<Actions member={member} />}
    >
      <AsideLayout
        aside={
          <Section title="Details">
            <Facts facts={facts} />
          </Section>
        }
      >
        {bio && (
          <Section title="About">
            <Markdown>{bio}</Markdown>
          </Section>
        )}
        <Uploads member={member} />
      </AsideLayout>
    </Page>
  );
}

function Actions({ member: { id, viewerFollowing } }: ProfileProps) {
  const { user } = useVisit();
  if (!user) return null;
  if (user.id === id) {
    return (
      <Button component={Link} to="/account" variant="default">
        Edit your profile
      </Button>
    );
  }
  return (
    <>
      <ReportButton type="user" id={id} ownerId={id} />
      {user.isAdmin && (
        <Button component={Link} to={`/admin/users/${id}`} variant="default">
          Manage the account
        </Button>
      )}
      <FollowButton id={id} isFollowed={viewerFollowing} />
    </>
  );
}

function Uploads({ member: { id, username, uploadsCount } }: ProfileProps) {
  const { paging } = useFilters([], UPLOADS_PER_PAGE);
  const read = useRead('GET /api/users/:id/uploads', { params: { id }, query: paging.query });
  const search = uploadsCount > 0 && (
    <Anchor component={Link} to={browsePath({ uploader: username })} fz="sm">
      Search them
    </Anchor>
  );
  return (
    <Section title="Uploads" actions={search}>
      <Listed read={read} empty={<Hint>None yet.</Hint>} paging={paging}>
        {(torrents) => <TorrentRows torrents={torrents} />}
      </Listed>
    </Section>
  );
}
