import { Badge, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { SECOND_MS } from '../../../server/platform/units.shared.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useSetting } from '../../app/api/use-setting.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { ShownOnce } from '../../ui/shown-once.tsx';
import { SettingsForm } from '../settings/settings-form.tsx';
import { scrapeConfig } from './scrape-config.ts';
import { metricsSettings } from './setting-keys.ts';

interface StatusProps {
  status: Answer<'GET /api/v1/admin/metrics'>;
}

const tokenStates = {
  none: 'There is none, so anyone who reaches the port can read the figures.',
  set: 'Scrapes must carry it.',
  fixed: 'Fixed by the variable METRICS_AUTH_TOKEN. Scrapes must carry it.',
};

export default function MetricsPage() {
  // The listener follows a saved setting a moment later.
  const read = useRead('GET /api/v1/admin/metrics', { refreshMs: 3 * SECOND_MS });
  return (
    <Page
      title="Metrics"
      description="Figures of the tracker and of this process, for Prometheus to collect."
    >
      <Loaded read={read}>
        {(status) => (
          <>
            <StatusSection status={status} />
            <TokenSection status={status} />
          </>
        )}
      </Loaded>
      <Section title="Settings">
        <SettingsForm keys={metricsSettings} />
      </Section>
    </Page>
  );
}

function StatusSection({ status }: StatusProps) {
  const { port, problem, token } = status;
  const badge =
    port === null ? (
      <Badge color={problem ? 'red' : 'gray'}>{problem ? 'Not working' : 'Off'}</Badge>
    ) : (
      <Badge color="green">Listening on port {port}</Badge>
    );
  return (
    <Section title="Status" actions={badge}>
      {problem && <Note warning>{problem}</Note>}
      {port === null && !problem && (
        <Hint>Switch metrics on below to get the lines for Prometheus.</Hint>
      )}
      <Snippet status={status} token={token === 'none' ? undefined : 'YOUR_TOKEN'} />
    </Section>
  );
}

function Snippet({ status: { port, path }, token }: StatusProps & { token?: string }) {
  const host = useSetting('metrics.host');
  if (port === null || typeof host !== 'string') return null;
  return (
    <CopyField
      label="For prometheus.yml"
      value={scrapeConfig({ host, ownName: location.hostname, port, path, token })}
    />
  );
}

function TokenSection({ status }: StatusProps) {
  const { token } = status;
  const remove = useChange('DELETE /api/v1/admin/metrics/token');
  const actions = token !== 'fixed' && (
    <>
      {token === 'set' && (
        <ConfirmButton
          label="Revoke"
          title="Revoke the token?"
          variant="default"
          confirmLabel="Revoke it"
          onConfirm={() => remove.run()}
        >
          Anyone who reaches the port can then read the figures.
        </ConfirmButton>
      )}
      <DialogButton
        label={token === 'set' ? 'Replace' : 'Make a token'}
        title="A new token"
        variant="default"
        wide
      >
        {(close) => <NewToken status={status} onDone={close} />}
      </DialogButton>
    </>
  );
  return <Section title="Token" description={tokenStates[token]} actions={actions} />;
}

function NewToken({ status, onDone }: StatusProps & { onDone: () => void }) {
  const form = useForm();
  const make = useChange('POST /api/v1/admin/metrics/token');
  if (!make.answer) {
    return (
      <Form form={form} onSubmit={() => make.run()} submitLabel="Make the token">
        <Text size="sm">From then on, scrapes without the new token are refused.</Text>
      </Form>
    );
  }
  return (
    <ShownOnce onDone={onDone}>
      <CopyField label="Token" value={make.answer.token} />
      <Snippet status={status} token={make.answer.token} />
    </ShownOnce>
  );
}
