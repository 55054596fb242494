import { Anchor, Button, Text } from '@mantine/core';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { updateSettings } from './setting-keys.ts';

function Finding({ status, latest, problem, checkedAt }: Answer<'GET /api/admin/system/update'>) {
  switch (status) {
    case 'no_repository':
      return (
        <Note>
          Homeport comes with no address to look for new versions at. If you know where its releases
          are published, enter that repository below.
        </Note>
      );
    case 'not_allowed':
      return <Note>Homeport asks nobody about new versions until you allow it.</Note>;
    case 'failed':
      return (
        <Note warning title="The check failed">
          {problem}
        </Note>
      );
    case 'current':
      return (
        <Text size="sm">
          You have the latest version. Checked {checkedAt && <Time at={checkedAt} />}.
        </Text>
      );
    case 'available':
      return (
        <Note title={`Homeport ${latest?.version ?? ''} is out`}>
          Make a backup, then install it when it suits you.{' '}
          {latest?.url && (
            <Anchor href={latest.url} target="_blank" rel="noreferrer">
              See the release
            </Anchor>
          )}
        </Note>
      );
  }
}

export function UpdatesSection() {
  const update = useRead('GET /api/admin/system/update');
  const check = useChange('POST /api/admin/system/update/check');
  const checkButton = update.data?.checkedAt && (
    <Button variant="default" loading={check.isBusy} onClick={() => check.start()}>
      Check now
    </Button>
  );
  return (
    <Section title="Updates" actions={checkButton}>
      <Loaded read={update}>{(found) => <Finding {...found} />}</Loaded>
      <SettingsForm keys={updateSettings} />
    </Section>
  );
}
