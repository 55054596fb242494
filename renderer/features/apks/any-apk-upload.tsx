import { Anchor, Checkbox, Group } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { ApkZone, BETA_LABEL, describeArrival } from './apk-zone.tsx';

/** Takes APKs of any package: each joins its app, or creates it. */
export function AnyApkUpload() {
  const options = useForm({ initialValues: { beta: false, isPrivate: false } });
  const upload = useChange('POST /api/v1/apks/upload');

  async function send(file: File) {
    const { beta, isPrivate } = options.values;
    const visibility = isPrivate ? 'private' : 'public';
    const apk = await upload.run({ file, fields: { beta, visibility } });
    return (
      <>
        {describeArrival(apk)}{' '}
        <Anchor component={Link} to={`/my-apps/${apk.app_id}`}>
          Open {apk.label ?? apk.package_name}
        </Anchor>
      </>
    );
  }

  return (
    <>
      <Group style={{ rowGap: 8 }}>
        <Checkbox
          label="Make new apps private"
          {...options.getInputProps('isPrivate', { type: 'checkbox' })}
        />
        <Checkbox label={BETA_LABEL} {...options.getInputProps('beta', { type: 'checkbox' })} />
      </Group>
      <ApkZone change={upload} send={send} />
    </>
  );
}
