import { Anchor, Badge, Button, Group, Stack, Switch, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { sourceTitles } from '../../../server/metadata/catalogue/terms.shared.ts';
import { notifyFailure, useChange } from '../../app/api/use-change.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { count } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { KeyForm } from './key-form.tsx';
import { RatingsImport } from './ratings-import.tsx';
import { addressKeysOf, type OutsideSource, switchKeyOf } from './setting-keys.ts';
import { aboutSources, type Source } from './source.ts';

interface SourceProps {
  name: OutsideSource;
  source: Source;
}

const small = { variant: 'default', size: 'xs' } as const;

export function SourceRow({ name, source }: SourceProps) {
  const title = sourceTitles[name];
  const { gives, credit } = aboutSources[name];
  const save = useChange('PATCH /api/v1/admin/settings');
  return (
    <Row
      title={title}
      badges={<StateBadge source={source} />}
      detail={gives}
      actions={
        <Switch
          aria-label={`Use ${title}`}
          checked={source.isEnabled}
          onChange={({ currentTarget }) =>
            save.start({ body: { [switchKeyOf(name)]: currentTarget.checked } })
          }
        />
      }
    >
      <Health source={source} />
      <Controls name={name} source={source} />
      {name === 'imdb' && source.isEnabled && <RatingsImport />}
      {credit && (
        <Text size="xs" c="dimmed">
          {credit.text}{' '}
          <Anchor href={credit.site} target="_blank" rel="noreferrer">
            {new URL(credit.site).host}
          </Anchor>
        </Text>
      )}
    </Row>
  );
}

function StateBadge({ source: { isEnabled, hasKey, problem, answered } }: { source: Source }) {
  if (!isEnabled) return <Badge color="gray">Off</Badge>;
  if (hasKey === false) return <Badge color="gray">Needs a key</Badge>;
  if (problem) return <Badge color="red">Failing</Badge>;
  return answered > 0 ? <Badge color="green">Answering</Badge> : <Badge>Not asked yet</Badge>;
}

function Health({ source }: { source: Source }) {
  const { answered, failed, problem, lastAnsweredAt, lastFailedAt } = source;
  if (answered + failed === 0) return null;
  return (
    <div>
      {problem && lastFailedAt && (
        <Text size="sm" c="var(--mantine-color-error)" style={{ overflowWrap: 'anywhere' }}>
          Failed <Time at={lastFailedAt} />: {problem}
        </Text>
      )}
      <Hint>
        {count(answered, 'answer')} and {count(failed, 'failure')} since Homeport started.{' '}
        {lastAnsweredAt && (
          <>
            Last answered <Time at={lastAnsweredAt} />.
          </>
        )}
      </Hint>
    </div>
  );
}

function Controls({ name, source: { hasKey } }: SourceProps) {
  const title = sourceTitles[name];
  const params = { name };
  const test = useChange('POST /api/v1/admin/sources/:name/test');
  const forget = useChange('DELETE /api/v1/admin/sources/:name/key', { done: 'The key is gone.' });

  function runTest() {
    test.run({ params }).then(({ problem }) => {
      const message = problem ? `${title} failed the test. ${problem}` : `${title} answers.`;
      notifications.show({ message, color: problem ? 'red' : 'green' });
    }, notifyFailure);
  }

  return (
    <Group gap="xs">
      {hasKey !== false && (
        <Button {...small} loading={test.isBusy} onClick={runTest}>
          Test
        </Button>
      )}
      {hasKey !== null && (
        <DialogButton
          {...small}
          label={hasKey ? 'Replace the key' : 'Give a key'}
          title={`Key for ${title}`}
        >
          {(close) => (
            <KeyForm
              name={name}
              onSaved={() => {
                close();
                runTest();
              }}
            />
          )}
        </DialogButton>
      )}
      {hasKey && (
        <ConfirmButton
          {...small}
          label="Forget the key"
          confirmLabel="Forget it"
          onConfirm={() => forget.run({ params })}
        >
          {title} is no longer asked. What came from it stays in the catalogue.
        </ConfirmButton>
      )}
      <DialogButton {...small} label="Address" title={`Where to reach ${title}`}>
        {() => (
          <Stack>
            <Hint>
              Change it only for a mirror or a proxy.{' '}
              {hasKey && 'With another host, the key has to be given again.'}
            </Hint>
            <SettingsForm keys={addressKeysOf(name)} />
          </Stack>
        )}
      </DialogButton>
    </Group>
  );
}
