import { Anchor, Center, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { lazy, Suspense, useState } from 'react';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Form } from '../../ui/form.tsx';
import { Loading } from '../../ui/loaded.tsx';
import { CodeForm } from './code-form.tsx';

const QrCode = lazy(async () => ({ default: (await import('../../ui/qr-code.tsx')).QrCode }));

type Offer = Answer<'POST /api/me/2fa/totp/setup'>;

interface TotpSetupProps {
  /** The caller reads again what has changed. */
  onAdded: (recoveryCodes: string[]) => void;
}

function useOffer() {
  const [offer, setOffer] = useState<Offer>();
  const setUp = useChange('POST /api/me/2fa/totp/setup', { reread: 'never' });
  return { offer, request: (code?: string) => setUp.run({ body: { code } }).then(setOffer) };
}

export function TotpSetup({ onAdded }: TotpSetupProps) {
  const { offer, request } = useOffer();
  const form = useForm();
  if (offer) return <Confirmation offer={offer} onAdded={onAdded} />;
  return (
    <Form form={form} onSubmit={() => request()} submitLabel="Show the QR code">
      <Text size="sm">
        You need an authenticator app on your phone, such as Aegis or Google Authenticator, or a
        password manager that makes codes.
      </Text>
    </Form>
  );
}

export function TotpReplacement({ onAdded }: TotpSetupProps) {
  const { offer, request } = useOffer();
  if (offer) return <Confirmation offer={offer} onAdded={onAdded} />;
  return <CodeForm kind="either" submitLabel="Show the QR code" onSubmit={request} />;
}

function Confirmation({ offer, onAdded }: TotpSetupProps & { offer: Offer }) {
  const enable = useChange('POST /api/me/2fa/totp/enable', { reread: 'never' });
  async function confirm(code: string) {
    await enable.run({ body: { code } });
    onAdded(offer.recoveryCodes);
  }
  return (
    <Stack>
      <Text size="sm">
        Scan this with the app, or{' '}
        <Anchor href={offer.uri}>open it in an app on this device</Anchor>.
      </Text>
      <Center mih={184}>
        <Suspense fallback={<Loading />}>
          <QrCode text={offer.uri} label="QR code for your authenticator app" />
        </Suspense>
      </Center>
      <CopyField label="Or type this key" value={offer.secret} />
      <CodeForm kind="totp" submitLabel="Confirm" onSubmit={confirm} />
    </Stack>
  );
}
