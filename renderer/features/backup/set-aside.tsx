import { Text } from '@mantine/core';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { formatBytes, formatTime } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { RestoreFromCopy } from './restore-sources.tsx';

export function SetAside() {
  return (
    <Listed read={useRead('GET /api/v1/admin/backup/copies')} empty={null}>
      {(copies) => (
        <Section
          title="Set aside"
          description="The data as it was before an upgrade or a restore. It stays until you delete it."
        >
          <Rows>
            {copies.map((copy) => (
              <CopyRow key={copy.id} copy={copy} />
            ))}
          </Rows>
        </Section>
      )}
    </Listed>
  );
}

function CopyRow({ copy }: { copy: Item<'GET /api/v1/admin/backup/copies'> }) {
  const { id, before, created_at, database_bytes, path } = copy;
  const remove = useChange('DELETE /api/v1/admin/backup/copies/:id');
  const hasDatabase = database_bytes > 0;
  return (
    <Row
      title={before === 'upgrade' ? 'Before an upgrade' : 'Before a restore'}
      detail={
        <Text inherit style={{ overflowWrap: 'anywhere' }}>
          {formatTime(created_at)} ·{' '}
          {hasDatabase ? `A database of ${formatBytes(database_bytes)}` : 'Only files'} · {path}
        </Text>
      }
      actions={
        <>
          {hasDatabase && (
            <DialogButton
              label="Go back to it"
              title="Go back to the earlier data"
              variant="default"
              size="xs"
            >
              {(close) => <RestoreFromCopy id={id} onCancel={close} />}
            </DialogButton>
          )}
          <DeleteButton
            label="Delete"
            title="Delete this copy?"
            onConfirm={() => remove.run({ params: { id } })}
          >
            You can then no longer go back to it. The data in use is not touched.
          </DeleteButton>
        </>
      }
    />
  );
}
