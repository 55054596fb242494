import { Button, Group, Stack } from '@mantine/core';
import { IconBrandAndroid } from '@tabler/icons-react';
import { useRead } from '../../app/api/use-read.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { OutOfReach } from '../network/out-of-reach.tsx';
import { addressForClients, type Credentials, linkIntoClient } from './client-links.ts';

/** How a phone adds the repository. With `login`, it gets that account's private apps too. */
export function Connection({ login }: { login?: Credentials }) {
  return (
    <Loaded read={useRead('GET /api/v1/repo')}>
      {(repo) => {
        const address = addressForClients(repo, login);
        const clientLink = linkIntoClient(address);
        return (
          <Stack gap="sm">
            <OutOfReach address={repo.address} who="Phones" />
            <Group align="flex-start" style={{ columnGap: 24 }}>
              <Stack align="center" gap="xs" ta="center" flex="1 1 16rem">
                <QrCode text={address} label="QR code of the repository" size={login ? 232 : 200} />
                <Hint>
                  In F-Droid, open Settings, then Repositories, press + and scan this, or enter the
                  address.
                </Hint>
                {clientLink && (
                  <Button component="a" href={clientLink} variant="light" leftSection={androidIcon}>
                    Open in F-Droid on this phone
                  </Button>
                )}
              </Stack>
              <Stack gap="sm" flex="999 1 18rem" miw={0}>
                <CopyField label="Address" value={repo.address} />
                <CopyField label="Fingerprint" value={repo.fingerprint.toUpperCase()} />
                {login && (
                  <>
                    <Hint>Droid-ify does not read the login from the code. Give it these:</Hint>
                    <CopyField label="Username" value={login.username} />
                    <CopyField label="Password" value={login.password} />
                  </>
                )}
              </Stack>
            </Group>
            {!clientLink && (
              <Hint>
                This address is plain HTTP, which F-Droid accepts. Droid-ify and F-Droid Basic need
                HTTPS.
              </Hint>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

const androidIcon = <IconBrandAndroid size={16} />;
