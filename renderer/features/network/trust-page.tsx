import { Anchor, Button, Group, List, NativeSelect, Stack, Text, Title } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { addressOf } from '../../app/api/address.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { Standalone } from '../../ui/standalone.tsx';
import { isLocalOnly } from './reach.ts';
import { devices } from './trust-steps.ts';

type Trust = Answer<'GET /api/v1/network/authority'>;

export default function TrustPage() {
  return (
    <Standalone title="Trust Homeport on this device" width={560}>
      <Loaded read={useRead('GET /api/v1/network/authority')}>
        {({ authority, ...places }) =>
          authority ? (
            <Steps {...authority} {...places} />
          ) : (
            <Note>
              Homeport is not serving HTTPS, so there is nothing to install. An admin can turn it on
              under Network.
            </Note>
          )
        }
      </Loaded>
      <Anchor component={Link} to="/" fz="sm">
        Back to Homeport
      </Anchor>
    </Standalone>
  );
}

function Steps(props: NonNullable<Trust['authority']> & Omit<Trust, 'authority'>) {
  const { name, fingerprint, plain_url, secure_urls } = props;
  const [device, setDevice] = useState(
    () => devices.find(({ agent }) => agent.test(navigator.userAgent)) ?? devices[0],
  );
  const inReach = secure_urls.filter((url) => !isLocalOnly(url) || isLocalOnly(location.origin));
  return (
    <Stack>
      <Hint>
        Install Homeport’s certificate once, and its HTTPS works without warnings. It is valid only
        for .local names and private addresses, not for sites on the internet.
      </Hint>
      <NativeSelect
        label="Your device"
        data={devices.map(({ label }) => label)}
        value={device.label}
        onChange={({ target }) =>
          setDevice(devices.find(({ label }) => label === target.value) ?? device)
        }
      />

      <Title order={2}>1. Download it</Title>
      <Button
        component="a"
        href={addressOf('GET /api/v1/network/ca.crt')}
        leftSection={<IconDownload size={16} />}
      >
        Download the certificate
      </Button>

      <Title order={2}>2. Install it</Title>
      <List size="sm" spacing={4}>
        {device.steps.map((step) => (
          <List.Item key={step}>{step}</List.Item>
        ))}
      </List>

      <Title order={2}>3. Compare its fingerprint</Title>
      <Text size="sm">
        {device.compare} It must match the one on the owner’s screen, under Network, since someone
        on the way could have changed this page too. If it differs, remove “{name}” again.
      </Text>
      {device.command && <CopyField label="In your downloads folder" value={device.command} />}
      <CopyField label="SHA-256 fingerprint" value={fingerprint} />

      {inReach.length > 0 && (
        <>
          <Title order={2}>4. Open Homeport securely</Title>
          <List size="sm" spacing={4}>
            {inReach.map((url) => (
              <List.Item key={url}>
                <Anchor href={url}>{url}</Anchor>
              </List.Item>
            ))}
          </List>
        </>
      )}

      {plain_url && (
        <Group visibleFrom="xs" wrap="nowrap">
          <QrCode text={`${plain_url}/trust`} label="QR code of this page" size={140} />
          <Hint>To do this on a phone, scan the code with its camera.</Hint>
        </Group>
      )}
    </Stack>
  );
}
