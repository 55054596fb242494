import { Anchor, Group, NativeSelect, Text } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { addressOf } from '../../app/api/address.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { Section } from '../../ui/section.tsx';
import { CallersSection } from './callers-section.tsx';
import { type Door, useDoor } from './clients.ts';
import { DoorSection } from './door-section.tsx';
import * as snippets from './snippets.ts';

const places = [
  { value: 'container-here', label: 'In Docker, on this machine' },
  { value: 'container-elsewhere', label: 'In Docker, on another machine' },
  { value: 'here', label: 'Installed on this machine' },
  { value: 'elsewhere', label: 'Installed on another machine' },
];

export default function ManagerGuide({ client }: { client: string }) {
  const manager = client === 'radarr' ? 'Radarr' : 'Sonarr';
  return <Loaded read={useDoor()}>{(door) => <Steps door={door} manager={manager} />}</Loaded>;
}

function Steps({ door, manager }: { door: Door; manager: snippets.Manager }) {
  const [place, setPlace] = useState('container-here');
  const inDocker = place.startsWith('container');
  const local = inDocker ? 'host-gateway' : '127.0.0.1';
  const address = place.endsWith('elsewhere') ? (door.lanAddress ?? 'ADDRESS-OF-HOMEPORT') : local;

  return (
    <>
      <DoorSection door={door} />
      <Section
        title="2. Point the names at Homeport"
        description={`${manager} has no setting for where it gets its metadata, so its host names are redirected.`}
      >
        <NativeSelect
          label="Where it runs"
          data={places}
          value={place}
          onChange={({ currentTarget }) => setPlace(currentTarget.value)}
        />
        {inDocker ? (
          <CopyField
            label="Add to its Compose file"
            value={snippets.composeSnippet(door, manager, address)}
          />
        ) : (
          <CopyField
            label="Add to its machine’s hosts file"
            value={snippets.hostsLine(door, manager, address)}
          />
        )}
        {place === 'here' && (
          <Note warning title="Homeport reads that hosts file too">
            So that it still finds the real service, set an outside DNS server under{' '}
            <Anchor component={Link} to="/admin/sources">
              Sources
            </Anchor>
            .
          </Note>
        )}
      </Section>
      <TrustSection manager={manager} inDocker={inDocker} />
      <CallersSection
        surface={manager === 'Sonarr' ? 'series' : 'film'}
        title="4. Let it in"
        description={`Restart ${manager} and search for anything in it. Unless it runs on this machine, it is refused once, and you can then allow it here.`}
      />
    </>
  );
}

function TrustSection({ manager, inDocker }: { manager: snippets.Manager; inDocker: boolean }) {
  return (
    <Section title={`3. Have ${manager} trust Homeport`}>
      <Text size="sm">
        <b>The short way:</b> in {manager}, under Settings › General, set Certificate Validation to
        “Disabled for Local Addresses”. It then trusts every server on your network.
      </Text>
      <Text size="sm">
        <b>The proper way:</b> install Homeport’s certificate. It can vouch for Sonarr’s and
        Radarr’s host names, and for nothing else.
      </Text>
      <Group>
        <SaveFileButton href={addressOf('GET /api/v1/clients/ca.crt')}>
          homeport-ca.crt
        </SaveFileButton>
      </Group>
      {inDocker ? (
        <>
          <CopyField
            label="Put it beside the Compose file, and run there"
            value={snippets.trustScript}
          />
          <CopyField label="Then add, for a LinuxServer image" value={snippets.trustVolumes} />
        </>
      ) : (
        <>
          <CopyField label="On Debian or Ubuntu" value={snippets.trustOnLinux} />
          <CopyField label="On Windows, as an administrator" value={snippets.trustOnWindows} />
        </>
      )}
    </Section>
  );
}
