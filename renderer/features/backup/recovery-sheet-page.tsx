import { Button, Code, Group, List, Stack, Text, Title } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { send } from '../../app/api/send.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Facts } from '../../ui/facts.tsx';
import { formatDate } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { Fingerprint } from '../keystore/fingerprint.tsx';
import { BACKUP_PATH } from './paths.ts';
import classes from './recovery-sheet-page.module.css';

const SHOW_PASSPHRASE = 'POST /api/v1/admin/backup/schedule/passphrase';

export default function RecoverySheetPage() {
  const [search] = useSearchParams();
  // Each showing is audited, so it is asked for once, and forgotten with the page.
  const shown = useQuery({
    queryKey: [SHOW_PASSPHRASE],
    queryFn: () => send(SHOW_PASSPHRASE),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Standalone title="Recovery sheet" width={680}>
      <Loaded read={shown}>{({ passphrase }) => <Sheet passphrase={passphrase} />}</Loaded>
      <Group justify="flex-end" gap="xs" className={classes.buttons}>
        <Button
          component={Link}
          to={search.get('after') === 'setup' ? '/admin' : BACKUP_PATH}
          variant="default"
        >
          Done
        </Button>
        <Button
          leftSection={<IconPrinter size={16} />}
          disabled={!shown.data}
          onClick={() => print()}
        >
          Print
        </Button>
      </Group>
    </Standalone>
  );
}

function Sheet({ passphrase }: { passphrase: string }) {
  const hasRepository = useVisit().site.services.includes('apprepo');
  const schedule = useRead('GET /api/v1/admin/backup/schedule').data?.schedule;
  const network = useRead('GET /api/v1/admin/network').data;
  const repository = useRead('GET /api/v1/repo', { enabled: hasRepository }).data;
  const [today] = useState(() => formatDate(new Date().toISOString()));
  return (
    <Stack className={classes.sheet}>
      <Text size="sm">
        Print this or copy it by hand, and keep it away from the machine and the backups. No backup
        opens without the passphrase, and with it anyone can open them.
      </Text>
      <Title order={2}>Passphrase</Title>
      <div className={classes.passphrase}>{passphrase}</div>
      <Facts
        facts={{
          'Backups are in': schedule?.folder,
          'Homeport’s address': network?.base_url,
          'Repository’s fingerprint': repository && <Fingerprint value={repository.fingerprint} />,
          'Sheet made': today,
        }}
      />
      <Title order={2}>To restore</Title>
      <List type="ordered" size="sm" spacing={4}>
        <List.Item>Install Homeport, this version or a later one, and start it.</List.Item>
        <List.Item>
          On its first screen, choose <b>Restore a backup</b>. Without a screen, run{' '}
          <Code>homeport restore FILE</Code>.
        </List.Item>
        <List.Item>
          Give it the newest <Code>.tar.enc</Code> file of the folder, and the passphrase.
        </List.Item>
        <List.Item>
          Sign in as before. Give the machine the address above, and phones and torrent clients
          carry on as they were.
        </List.Item>
      </List>
    </Stack>
  );
}
