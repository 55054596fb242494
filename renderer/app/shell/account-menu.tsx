import { Button, Menu, Text } from '@mantine/core';
import { IconChevronDown, IconLogout, IconUserCircle } from '@tabler/icons-react';
import { Link, useLocation } from 'react-router';
import { notifyFailure, useChange } from '../api/use-change.ts';
import { signInPath } from '../sign-in-path.ts';
import { useVisit } from '../visit.ts';

export function AccountMenu({ onNavigate }: { onNavigate: () => void }) {
  const { user } = useVisit();
  const here = useLocation();
  const logout = useChange('POST /api/auth/logout', { reread: 'never' });
  // A fresh page, so that nothing read for this account stays in memory for the next.
  const signOut = () => void logout.run().then(() => location.assign('/'), notifyFailure);

  if (!user) {
    return (
      <Button component={Link} to={signInPath(here)} variant="default">
        Sign in
      </Button>
    );
  }
  return (
    <Menu position="bottom-end" width={180} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          maw={160}
          px="xs"
          rightSection={<IconChevronDown size={16} />}
        >
          <Text span inherit truncate dir="auto">
            {user.displayName || user.username}
          </Text>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          component={Link}
          to="/account"
          leftSection={<IconUserCircle size={18} />}
          onClick={onNavigate}
        >
          Your account
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={18} />} onClick={signOut}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
