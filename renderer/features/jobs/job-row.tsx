import { Code, Stack } from '@mantine/core';
import { IconInfoCircle, IconRefresh } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Facts } from '../../ui/facts.tsx';
import { formatDuration, formatTime } from '../../ui/format.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { type Job, JobStatus } from './job-status.tsx';

export function JobRow({ job }: { job: Job }) {
  const rerun = useChange('POST /api/v1/admin/jobs/:id/rerun', { done: 'The job is queued.' });
  return (
    <Row
      title={job.title}
      badges={<JobStatus job={job} />}
      detail={
        <>
          <Timing job={job} />
          {job.error && ` · ${job.error}`}
        </>
      }
      actions={
        <>
          {job.can_rerun && (
            <IconButton
              icon={IconRefresh}
              label="Run again"
              loading={rerun.isBusy}
              onClick={() => rerun.start({ params: { id: job.id } })}
            />
          )}
          <DialogButton label="Details" title={job.title} icon={IconInfoCircle} iconOnly wide>
            {() => <JobDetails job={job} />}
          </DialogButton>
        </>
      }
    />
  );
}

function Timing({ job: { status, run_at, started_at, finished_at } }: { job: Job }) {
  if (status === 'queued' || !started_at) {
    return (
      <>
        Due <Time at={run_at} />
      </>
    );
  }
  if (!finished_at) {
    return (
      <>
        Started <Time at={started_at} />
      </>
    );
  }
  return (
    <>
      Ended <Time at={finished_at} />, after{' '}
      {formatDuration(Date.parse(finished_at) - Date.parse(started_at))}
    </>
  );
}

function JobDetails({ job }: { job: Job }) {
  const facts = {
    Status: <JobStatus job={job} />,
    Queued: formatTime(job.queued_at),
    Started: job.started_at && formatTime(job.started_at),
    Ended: job.finished_at && formatTime(job.finished_at),
    Attempts: job.attempts,
    ...job.facts,
    Error: job.error,
  };
  return (
    <Stack>
      <Facts facts={facts} />
      {job.traceback && (
        <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {job.traceback}
        </Code>
      )}
    </Stack>
  );
}
