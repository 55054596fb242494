import { Avatar, Button, Group } from '@mantine/core';
import { IconUserOff } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { useRead } from '../../../app/api/use-read.ts';
import { Contributions } from '../../../app/contributions.tsx';
import { AsideLayout } from '../../../ui/aside-layout.tsx';
import { Facts } from '../../../ui/facts.tsx';
import { count, formatDate } from '../../../ui/format.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Note } from '../../../ui/note.tsx';
import { Page } from '../../../ui/page.tsx';
import { PageNotice } from '../../../ui/page-notice.tsx';
import { Section } from '../../../ui/section.tsx';
import { Time } from '../../../ui/time.tsx';
import { AddressRows } from '../../bans/addresses.tsx';
import { BanButtons } from '../../bans/ban-button.tsx';
import { Terms } from '../../bans/terms.tsx';
import { GrantButton } from '../../invites/grant-button.tsx';
import { AccountActions, AccountBadges } from '../user-row.tsx';
import { UserLink } from '../user-link.tsx';
import type { AccountProps } from './account.ts';
import { Deletion } from './deletion.tsx';
import { PasswordReset } from './password-reset.tsx';

export default function UserPage() {
  const id = Number(useParams().id);
  const account = useRead('GET /api/v1/admin/users/:id', { params: { id } });
  const action = (
    <Button component={Link} to="/admin/users" variant="default">
      See all users
    </Button>
  );
  const missing = (
    <PageNotice icon={IconUserOff} title="There is no such account" action={action}>
      It may have been deleted.
    </PageNotice>
  );
  return (
    <Loaded read={account} missing={missing}>
      {(loaded) => <Account account={loaded} />}
    </Loaded>
  );
}

function Account({ account }: AccountProps) {
  const { username, invites_remaining } = account;
  return (
    <Page
      title={username}
      picture={<Avatar name={username} size="lg" color="harbor" aria-hidden />}
      description={
        <Group gap={6}>
          <AccountBadges account={account} />
        </Group>
      }
      actions={<AccountActions account={account} />}
    >
      <AsideLayout aside={<About account={account} />}>
        <Standing account={account} />
        <PasswordReset account={account} />
        <Section
          title="Invites"
          description={`${count(invites_remaining, 'invite')} left to give out.`}
          actions={<GrantButton account={account} />}
        />
        <Contributions to="userPanels" />
        <Deletion account={account} />
      </AsideLayout>
    </Page>
  );
}

function About({ account }: AccountProps) {
  const {
    last_login_at,
    invited_by,
    second_factors: { totp, passkey },
  } = account;
  const factors = [totp > 0 && 'Authenticator app', passkey > 0 && count(passkey, 'passkey')];
  return (
    <Section title="About">
      <Facts
        facts={{
          'Display name': account.display_name && <bdi>{account.display_name}</bdi>,
          'E-mail': account.email,
          Joined: formatDate(account.created_at),
          'Invited by': invited_by && <UserLink user={invited_by} />,
          'Last sign-in': last_login_at ? <Time at={last_login_at} /> : 'Never',
          'Last address': account.last_ip,
          'Second factor': factors.filter(Boolean).join(', ') || 'None',
          Bio: account.bio && <bdi>{account.bio}</bdi>,
        }}
      />
    </Section>
  );
}

function Standing({ account }: AccountProps) {
  const { ban, banned_addresses } = account;
  return (
    <Section
      title="Ban"
      description={ban ? undefined : 'This account is not banned.'}
      actions={<BanButtons account={account} />}
    >
      {ban && (
        <Note warning>
          <Terms {...ban} />
        </Note>
      )}
      {banned_addresses.length > 0 && (
        <>
          {!ban && <Hint>They still cannot get in from these addresses.</Hint>}
          <AddressRows bans={banned_addresses} />
        </>
      )}
    </Section>
  );
}
