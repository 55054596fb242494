import { Anchor, Badge, Button, Group, Stack } from '@mantine/core';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { Note } from '../../ui/note.tsx';
import { Section } from '../../ui/section.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import type { Door } from './clients.ts';
import { clientSettings } from './setting-keys.ts';

const MANAGERS_PORT = 443;

export function DoorSection({ door: { port, problem, isLoopbackOnly } }: { door: Door }) {
  const retry = useChange('POST /api/v1/admin/clients/door/retry');
  const closed = <Badge color={problem ? 'red' : 'gray'}>Closed</Badge>;
  return (
    <Section
      title="1. Open a port for it"
      actions={port === null ? closed : <Badge color="green">Open on port {port}</Badge>}
    >
      {problem && (
        <Note warning title="The port could not be opened">
          <Stack gap="sm">
            {problem}
            <Group>
              <Button
                size="xs"
                variant="default"
                loading={retry.isBusy}
                onClick={() => retry.start()}
              >
                Try again
              </Button>
            </Group>
          </Stack>
        </Note>
      )}
      {port !== null && port !== MANAGERS_PORT && (
        <Note>Sonarr and Radarr call only port 443, so something must forward that to {port}.</Note>
      )}
      {port !== null && isLoopbackOnly && (
        <Note warning>
          Only programs on this machine can reach it, and containers cannot. Open Homeport to your
          network under{' '}
          <Anchor component={Link} to="/admin/network">
            Network
          </Anchor>
          .
        </Note>
      )}
      <SettingsForm keys={clientSettings.door} />
    </Section>
  );
}
