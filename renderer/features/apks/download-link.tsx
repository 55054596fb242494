import { Button, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconDownload } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { CopyField } from '../../ui/copy-field.tsx';
import { Form } from '../../ui/form.tsx';
import { formatTime } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { OutOfReach } from '../network/out-of-reach.tsx';
import type { Apk } from './apk.ts';

/** The content of a dialog that hands out an APK which strangers cannot fetch. */
export function DownloadLink({ apk }: { apk: Apk }) {
  const form = useForm();
  const mint = useChange('POST /api/v1/apks/:id/download-url', { reread: 'never' });
  if (!mint.answer) {
    return (
      <Form
        form={form}
        onSubmit={() => mint.run({ params: { id: apk.id } })}
        submitLabel="Make the link"
      >
        <Hint>
          For fifteen minutes, whoever has the link can download this APK without an account.
        </Hint>
      </Form>
    );
  }

  const { url, path, expires_at } = mint.answer;
  return (
    <Stack>
      <OutOfReach address={url} />
      <Stack align="center" gap="xs">
        <QrCode text={url} label="QR code of the link" size={200} />
        <Hint>It works until {formatTime(expires_at)}.</Hint>
      </Stack>
      <CopyField label="Link" value={url} />
      <Button component="a" href={path} download leftSection={<IconDownload size={16} />} autoFocus>
        Download here
      </Button>
    </Stack>
  );
}
