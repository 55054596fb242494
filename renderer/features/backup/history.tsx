import { Badge, Progress, Text } from '@mantine/core';
import { IconArchive, IconRestore } from '@tabler/icons-react';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { addressOf } from '../../app/api/address.ts';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { count, formatBytes, formatTime } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { Section } from '../../ui/section.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { findStatus } from '../jobs/job-status.tsx';
import { describeComponents } from './components.tsx';
import { RestoreFromHistory } from './restore-sources.tsx';

type Backup = Item<'GET /api/v1/admin/backup/jobs'>;

const PAGE_SIZE = 10;
const PROGRESS_EVERY_MS = 500;

const isUnderWay = ({ status }: Backup) => status === 'queued' || status === 'running';

export function History() {
  const { paging } = useFilters([], PAGE_SIZE);
  const backups = useRead('GET /api/v1/admin/backup/jobs', {
    query: paging.query,
    refreshMs: (latest) => (latest?.items.some(isUnderWay) ? PROGRESS_EVERY_MS : MINUTE_MS),
  });
  return (
    <Section title="History" description="Each backup is read back and verified before it counts.">
      <Listed
        read={backups}
        paging={paging}
        empty={
          <Empty icon={IconArchive} title="No backups yet">
            Set up a schedule, or make one now and download it.
          </Empty>
        }
      >
        {(items) => (
          <Rows>
            {items.map((backup) => (
              <BackupRow key={backup.id} backup={backup} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function describe({ kind, components, size_bytes, folder, created_by }: Backup): string {
  const origin = {
    stored: `Made by ${created_by}`,
    scheduled: `Scheduled, to ${folder}`,
    exported: `Exported to ${folder}`,
  }[kind];
  const size = size_bytes === null ? [] : [formatBytes(size_bytes)];
  return [describeComponents(components), ...size, origin].join(' · ');
}

function Badges({ backup: { status, available, damaged_files } }: { backup: Backup }) {
  const look = findStatus(status);
  if (status !== 'done') return <Badge color={look?.color}>{look?.label}</Badge>;
  return (
    <>
      <Badge color={available ? 'green' : 'gray'}>
        {available ? 'Verified' : 'File not there'}
      </Badge>
      {damaged_files > 0 && <Badge color="yellow">{count(damaged_files, 'damaged file')}</Badge>}
    </>
  );
}

function BackupRow({ backup }: { backup: Backup }) {
  const { step, progress, error } = backup;
  return (
    <Row
      title={formatTime(backup.created_at)}
      badges={<Badges backup={backup} />}
      detail={
        <Text component="div" inherit style={{ overflowWrap: 'anywhere' }}>
          {describe(backup)}
          {step && <div>{step}…</div>}
          {error && (
            <Text inherit c="red">
              {error}
            </Text>
          )}
        </Text>
      }
      actions={!isUnderWay(backup) && <Actions backup={backup} />}
    >
      {step && <Progress aria-label={step} value={(progress ?? 0) * 100} size="sm" />}
    </Row>
  );
}

function Actions({ backup }: { backup: Backup }) {
  const { id, kind, status, available, file_name } = backup;
  const remove = useChange('DELETE /api/v1/admin/backup/jobs/:id');
  const hasOwnFile = status === 'done' && kind !== 'exported';
  return (
    <>
      {available && (
        <>
          <SaveFileButton
            href={addressOf('GET /api/v1/admin/backup/jobs/:id/download', { params: { id } })}
            size="xs"
          >
            Download
          </SaveFileButton>
          <DialogButton
            label="Restore"
            title={`Restore the backup of ${formatTime(backup.created_at)}`}
            icon={IconRestore}
            iconOnly
          >
            {(close) => <RestoreFromHistory id={id} onCancel={close} />}
          </DialogButton>
        </>
      )}
      <DeleteButton
        label="Delete"
        title="Delete this backup?"
        onConfirm={() => remove.run({ params: { id } })}
      >
        {hasOwnFile
          ? `The file ${file_name} is deleted for good.`
          : 'Its line leaves the history. No file is deleted.'}
      </DeleteButton>
    </>
  );
}
