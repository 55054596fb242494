import { GB_BYTES, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { formatBytes } from '../../ui/format.ts';
import { BACKUP_PATH } from '../backup/paths.ts';
import { Check, type Finding } from '../home/check.tsx';

const COMFORTABLE_BYTES = 2 * GB_BYTES;

function judge({ disk, data_dir }: Answer<'GET /api/v1/admin/system'>): Finding {
  const room = disk.free_bytes - disk.reserve_bytes;
  const free = `${formatBytes(disk.free_bytes)} free of ${formatBytes(disk.total_bytes)}`;
  const advice = `Make room on the disk that holds ${data_dir}. Old backups and replaced data often take the most.`;
  const action = { label: 'See the backups', to: BACKUP_PATH };
  if (room <= 0) {
    return { level: 'broken', text: `Uploads are refused, with only ${free}. ${advice}`, action };
  }
  if (room < COMFORTABLE_BYTES) {
    return { level: 'attention', text: `Only ${free}. ${advice}`, action };
  }
  return { level: 'good', text: `${free}, in ${data_dir}` };
}

export default function DiskCheck() {
  return (
    <Check name="Disk" read={useRead('GET /api/v1/admin/system', { refreshMs: MINUTE_MS })}>
      {judge}
    </Check>
  );
}
