import { Anchor } from '@mantine/core';
import { Link } from 'react-router';

export function UserLink({ user }: { user: { id: number; username: string } }) {
  return (
    <Anchor component={Link} to={`/admin/users/${user.id}`} c="var(--mantine-color-anchor)">
      {user.username}
    </Anchor>
  );
}
