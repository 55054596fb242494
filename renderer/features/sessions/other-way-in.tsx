import { Anchor, Text } from '@mantine/core';
import { Link, useLocation } from 'react-router';

interface OtherWayInProps {
  question: string;
  path: string;
  label: string;
}

/** Leads between signing in and registering, and keeps the invite and the place to come back to. */
export function OtherWayIn({ question, path, label }: OtherWayInProps) {
  const { search } = useLocation();
  return (
    <Text size="sm" c="dimmed" ta="center">
      {question}{' '}
      <Anchor component={Link} to={path + search}>
        {label}
      </Anchor>
    </Text>
  );
}
