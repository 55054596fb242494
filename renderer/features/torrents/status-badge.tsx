import { Badge } from '@mantine/core';
import type { Torrent } from './torrent.ts';

const looks = {
  pending: { color: 'yellow', label: 'Waiting' },
  changes_requested: { color: 'yellow', label: 'Changes requested' },
  accepted: { color: 'green', label: 'Accepted' },
  rejected: { color: 'red', label: 'Rejected' },
};

export function StatusBadge({ status }: Pick<Torrent, 'status'>) {
  return <Badge color={looks[status].color}>{looks[status].label}</Badge>;
}
