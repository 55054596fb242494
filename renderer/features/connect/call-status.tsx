import { Alert } from '@mantine/core';
import { IconCircleCheck, IconHourglass } from '@tabler/icons-react';
import { Dotted } from '../../ui/dotted.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import type { Client } from './clients.ts';

export function CallStatus({ client }: { client: Client }) {
  const { name, purpose, first_call_at, last_call_at, program } = client;
  return (
    <Section title={name} description={purpose}>
      {first_call_at && last_call_at ? (
        <Alert role="status" color="green" icon={<IconCircleCheck />} title="It has called">
          <Dotted>
            {program}
            <>
              Last call <Time at={last_call_at} />
            </>
            {first_call_at !== last_call_at && (
              <>
                First call <Time at={first_call_at} />
              </>
            )}
          </Dotted>
        </Alert>
      ) : (
        <Alert
          role="status"
          color="gray"
          icon={<IconHourglass />}
          title="Waiting for its first call"
        >
          Follow the steps below. This changes by itself once it has called.
        </Alert>
      )}
    </Section>
  );
}
