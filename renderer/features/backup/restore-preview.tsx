import { Button, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { use, useEffect, useRef, useState } from 'react';
import { watchUntilReachable } from '../../app/api/connection.ts';
import type { Answer } from '../../app/api/contract.ts';
import { BearerContext } from '../../app/api/credential.ts';
import { send } from '../../app/api/send.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Facts } from '../../ui/facts.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Form } from '../../ui/form.tsx';
import { formatBytes, formatTime } from '../../ui/format.ts';
import { Note } from '../../ui/note.tsx';
import { ComponentsField, requireComponents } from './components.tsx';
import { BACKUP_PATH } from './paths.ts';

interface RestorePreviewProps {
  checked: Answer<'POST /api/v1/admin/backup/restores'>;
  onCancel: () => void;
}

/** Waits out the restart, and leads to the report. The wizard has no page for one, so it is thrown. */
async function followRestore(bearer: string | undefined): Promise<void> {
  await watchUntilReachable();
  const { setup_complete } = await send('GET /api/v1/site');
  if (setup_complete) return location.assign(BACKUP_PATH);
  const { last } = await send('GET /api/v1/admin/backup/restore', {}, { bearer });
  throw new Error(`Homeport could not start on that backup. ${last?.error ?? ''}`);
}

/** A checked backup waits unpacked on the disk, so it goes when the owner turns away from it. */
function useDiscardUnlessKept(id: string) {
  const bearer = use(BearerContext);
  const isKeptRef = useRef(false);
  useEffect(
    () => () => {
      if (isKeptRef.current) return;
      // The daily sweep takes what this misses.
      send('DELETE /api/v1/admin/backup/restores/:id', { params: { id } }, { bearer }).catch(
        () => undefined,
      );
    },
    [id, bearer],
  );
  return (isKept: boolean) => void (isKeptRef.current = isKept);
}

export function RestorePreview({ checked, onCancel }: RestorePreviewProps) {
  const params = { id: checked.id };
  const bearer = use(BearerContext);
  const keep = useDiscardUnlessKept(checked.id);
  const [isBegun, setIsBegun] = useState(false);
  const form = useForm({
    initialValues: { components: checked.chosen },
    validate: { components: requireComponents },
  });
  const { components } = form.values;
  const preview = useRead('GET /api/v1/admin/backup/restores/:id', {
    params,
    query: { components },
    enabled: !isBegun && components.length > 0,
  });
  const { obstacle, warnings } = preview.data ?? checked;
  const confirm = useChange('POST /api/v1/admin/backup/restores/:id', { reread: 'never' });

  async function restore() {
    keep(true);
    await confirm.run({ params, body: { components } }).catch((error: unknown) => {
      keep(false);
      throw error;
    });
    setIsBegun(true);
    await followRestore(bearer);
  }

  return (
    <Form
      form={form}
      onSubmit={restore}
      submitLabel="Restore"
      busyLabel="Restoring. Homeport is starting again…"
      danger={checked.replaces_data}
      disabled={isBegun || obstacle !== null || preview.isPlaceholderData}
      otherActions={
        <Button variant="default" disabled={form.submitting} onClick={onCancel}>
          Cancel
        </Button>
      }
    >
      <Facts
        facts={{
          Made: formatTime(checked.created_at),
          By: checked.version && `Homeport ${checked.version}`,
          At: checked.address,
          Size: formatBytes(checked.size_bytes),
        }}
      />
      <ComponentsField
        label="What to restore"
        offered={checked.components}
        disabled={isBegun}
        {...form.getInputProps('components')}
      />
      {preview.isError && <Failure error={preview.error} />}
      {components.length > 0 &&
        (obstacle ? [obstacle] : warnings).map((warning) => (
          <Note key={warning} warning>
            {warning}
          </Note>
        ))}
      <Text size="sm">
        {checked.replaces_data && 'The present data is set aside, so you can go back to it. '}
        Homeport then starts again, and you sign in
        {components.includes('db') ? ' with the password that you had at that time.' : ' anew.'}
      </Text>
    </Form>
  );
}
