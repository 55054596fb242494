import { Affix, Alert, Loader } from '@mantine/core';
import { useIsReachable } from '../api/connection.ts';

export function ConnectionBanner() {
  if (useIsReachable()) return null;
  return (
    <Affix position={{ top: 8, left: 8, right: 8 }} zIndex={500}>
      <Alert
        color="yellow"
        maw={520}
        mx="auto"
        icon={<Loader size="xs" color="currentColor" />}
        title="Homeport is not answering"
      >
        It may be restarting, or its machine may be asleep. This page carries on by itself once
        Homeport is back.
      </Alert>
    </Affix>
  );
}
