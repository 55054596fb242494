import { FileInput, Radio, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { MAX_MEDIA_BYTES } from '../../../../server/metadata/media/limits.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { assertWithinLimit } from '../../../ui/file-limit.ts';
import { Form } from '../../../ui/form.tsx';
import { formatBytes } from '../../../ui/format.ts';
import type { LockAddress } from '../work.ts';
import type { MediaField } from './specs.ts';

interface MediaFormProps {
  workId: number;
  address: LockAddress & { field: MediaField };
  /** The address of what is served now. */
  current: unknown;
  isLocked: boolean;
  onDone: () => void;
}

const picture = { accept: 'image/jpeg,image/png,image/webp', types: 'JPEG, PNG or WebP' };
const music = { accept: 'audio/mpeg', types: 'MP3' };

/** Chooses a picture or the theme, of a work, a season or an episode. */
export function MediaForm({ workId, address, current, isLocked, onDone }: MediaFormProps) {
  const { accept, types } = address.field === 'theme' ? music : picture;
  const form = useForm({
    initialValues: { way: 'file', file: null as File | null, value: '' },
    validate: { file: (file, { way }) => (way === 'file' && !file ? 'Choose a file.' : null) },
  });
  const options = { form, done: 'Saved.' };
  const upload = useChange('POST /api/v1/admin/works/:id/media', options);
  const lock = useChange('PUT /api/v1/admin/works/:id/locks', options);
  const lift = useChange('PATCH /api/v1/admin/works/:id/locks', options);

  async function submit({ way, file, value }: typeof form.values) {
    const params = { id: workId };
    if (way === 'file' && file) {
      assertWithinLimit(file, MAX_MEDIA_BYTES);
      await upload.run({ params, fields: address, file });
    } else if (way === 'lift') {
      await lift.run({ params, body: { lift: [address] } });
    } else {
      const valueByWay: Record<string, unknown> = { address: value, keep: current, none: null };
      await lock.run({ params, body: { ...address, value: valueByWay[way] } });
    }
    onDone();
  }

  const { way } = form.values;
  return (
    <Form
      form={form}
      onSubmit={submit}
      submitLabel={way === 'lift' ? 'Lift the lock' : 'Save and lock'}
    >
      <Radio.Group label="What to serve" {...form.getInputProps('way')}>
        <Stack gap="xs" mt="xs">
          <Radio value="file" label="A file of mine" />
          <Radio value="address" label="One from a web address" />
          {Boolean(current) && !isLocked && (
            <Radio value="keep" label="The present one, for good" />
          )}
          <Radio value="none" label="Nothing" />
          {isLocked && <Radio value="lift" label="Whatever the sources have" />}
        </Stack>
      </Radio.Group>
      {way === 'file' && (
        <FileInput
          label="File"
          description={`${types}, up to ${formatBytes(MAX_MEDIA_BYTES)}.`}
          placeholder="Choose a file"
          accept={accept}
          {...form.getInputProps('file')}
        />
      )}
      {way === 'address' && (
        <TextInput
          type="url"
          label="Address"
          description="Homeport fetches it, and serves its own copy."
          placeholder="https://"
          {...form.getInputProps('value')}
        />
      )}
    </Form>
  );
}
