import { Anchor, List, PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useSetting } from '../../app/api/use-setting.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Section } from '../../ui/section.tsx';
import { CallersSection } from './callers-section.tsx';
import { type Door, useDoor } from './clients.ts';
import { KeysSection } from './keys-section.tsx';

export default function PlexGuide() {
  return <Loaded read={useDoor()}>{(door) => <Steps door={door} />}</Loaded>;
}

function Steps({ door: { providerUrl } }: { door: Door }) {
  const mode = useSetting('api.mediaserverAuth');
  const isOff = useSetting('api.mediaserver') === false;
  const accessPage = (
    <Anchor component={Link} to="/admin/apis">
      API access
    </Anchor>
  );
  const fromContainer = Object.assign(new URL(providerUrl), { hostname: 'host.docker.internal' });
  return (
    <>
      <Section title="Add Homeport to Plex" description="It needs Plex Media Server 1.43 or later.">
        {isOff && <Note warning>The provider is switched off, under {accessPage}.</Note>}
        <List type="ordered" size="sm" spacing={4}>
          <List.Item>
            In Plex’s settings, under Metadata Agents, add a provider with{' '}
            {mode === 'apikey' ? 'the address that a new key gives you.' : 'the address below.'}
          </List.Item>
          {mode === 'allowlist' && (
            <List.Item>If Plex is refused, allow it below, and try again.</List.Item>
          )}
          <List.Item>
            Add an agent with Homeport as its primary provider, and choose it for a library.
          </List.Item>
        </List>
        {mode !== 'apikey' && <CopyField label="Address" value={providerUrl} />}
        {mode !== 'apikey' && fromContainer.protocol === 'http:' && (
          <>
            <CopyField
              label="Address for Plex in Docker on this machine"
              value={fromContainer.href}
            />
            <CopyField
              label="For that, add to its Compose file"
              value={
                'services:\n  plex:\n    extra_hosts:\n      - "host.docker.internal:host-gateway"'
              }
            />
          </>
        )}
      </Section>
      <CallersSection surface="mediaserver" />
      <KeysSection>
        {mode === 'allowlist' && (
          <Note>
            Plex is let in by its address, so keys are refused. Change that under {accessPage}.
          </Note>
        )}
      </KeysSection>
      <Section
        title="If the address changes"
        description="Homeport can change it in Plex, so that the provider need not be removed and added again."
        actions={
          <DialogButton label="Update it in Plex" variant="default">
            {(close) => <ReaddressForm address={providerUrl} onDone={close} />}
          </DialogButton>
        }
      />
    </>
  );
}

function ReaddressForm({ address, onDone }: { address: string; onDone: () => void }) {
  const form = useForm({ initialValues: { plexUrl: '', token: '', address } });
  const done = 'Plex has the new address. Restart Plex to put it in force.';
  const update = useChange('POST /api/v1/admin/clients/plex-address', { form, done });
  return (
    <Form form={form} onSubmit={(body) => update.run({ body }).then(onDone)} submitLabel="Update">
      <TextInput
        label="Address of Plex"
        placeholder="http://192.168.1.20:32400"
        data-autofocus
        {...form.getInputProps('plexUrl')}
      />
      <PasswordInput
        label="X-Plex-Token"
        description="In Plex, open any item’s Get Info, then View XML: it ends that address. Used once, and not kept."
        autoComplete="off"
        {...form.getInputProps('token')}
      />
      <TextInput label="New address of the provider" {...form.getInputProps('address')} />
    </Form>
  );
}
