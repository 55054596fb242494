import { Badge, Progress } from '@mantine/core';
import type { Item } from '../../app/api/contract.ts';

export type Job = Item<'GET /api/v1/admin/jobs'>;

export const jobStatuses = [
  { value: 'queued', label: 'Waiting', color: 'gray' },
  { value: 'running', label: 'Running', color: 'harbor' },
  { value: 'done', label: 'Done', color: 'green' },
  { value: 'failed', label: 'Failed', color: 'red' },
] satisfies { value: Job['status']; label: string; color: string }[];

export const findStatus = (text: string) => jobStatuses.find(({ value }) => value === text);

export function JobStatus({ job }: { job: Job }) {
  const status = findStatus(job.status);
  return (
    <>
      <Badge color={status?.color}>{status?.label}</Badge>
      {job.status === 'running' && job.progress !== null && (
        <Progress value={job.progress * 100} w={120} aria-label="Progress" />
      )}
    </>
  );
}
