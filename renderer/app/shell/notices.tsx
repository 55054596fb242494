import { Button, Text } from '@mantine/core';
import { IconLock, IconMapOff, IconPlugOff } from '@tabler/icons-react';
import { Link } from 'react-router';
import { PageNotice } from '../../ui/page-notice.tsx';
import { SetupLinkHelp } from '../../ui/setup-link-help.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { useVisit } from '../visit.ts';

const homeButton = (
  <Button component={Link} to="/" variant="default">
    Go to the start page
  </Button>
);

export function NotFound() {
  return (
    <PageNotice icon={IconMapOff} title="There is no such page" action={homeButton}>
      Check the address for a typing mistake.
    </PageNotice>
  );
}

export function AdminsOnly() {
  return (
    <PageNotice icon={IconLock} title="This page is for admins" action={homeButton}>
      Your account is not an admin of this Homeport.
    </PageNotice>
  );
}

export function StaffOnly() {
  return (
    <PageNotice icon={IconLock} title="This page is for moderators" action={homeButton}>
      Your account is neither a moderator nor an admin of this Homeport.
    </PageNotice>
  );
}

export function SwitchedOff() {
  const settingsButton = (
    <Button component={Link} to="/admin/settings">
      Open the settings
    </Button>
  );
  const action = useVisit().user?.isAdmin ? settingsButton : homeButton;
  return (
    <PageNotice icon={IconPlugOff} title="This service is switched off" action={action}>
      Nothing is lost. An admin can switch it on again in the settings.
    </PageNotice>
  );
}

export function NotSetUp() {
  return (
    <Standalone title="Homeport is not set up yet">
      <Text size="sm">Its owner sets it up through a one-time link.</Text>
      <SetupLinkHelp />
    </Standalone>
  );
}
