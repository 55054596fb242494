import { Button } from '@mantine/core';
import { IconMoodConfuzed } from '@tabler/icons-react';
import { useEffect } from 'react';
import { useRouteError } from 'react-router';
import { messageOf } from '../../../server/platform/errors.shared.ts';
import { PageNotice } from '../../ui/page-notice.tsx';
import { watchUntilReachable } from '../api/connection.ts';

/** A page whose code threw, or could not be fetched because Homeport was away or was updated. */
export function Crashed() {
  const error = useRouteError();

  // A browser does not try a failed import again, so only a reload can bring the page back.
  useEffect(() => {
    void watchUntilReachable().then((wasAway) => {
      if (wasAway) location.reload();
    });
  }, []);

  return (
    <PageNotice
      icon={IconMoodConfuzed}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      {messageOf(error)}
    </PageNotice>
  );
}
