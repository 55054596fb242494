import { Button, Group, Text } from '@mantine/core';
import { MINUTE_MS, SECOND_MS } from '../../../server/platform/units.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Time } from '../../ui/time.tsx';
import { type Job, JobStatus } from '../jobs/job-status.tsx';

const isUnderWay = (job?: Job) => job?.status === 'queued' || job?.status === 'running';

/** The latest import of IMDb's ratings, and the way to start another. */
export function RatingsImport() {
  const start = useChange('POST /api/v1/admin/sources/imdb/import');
  const job = useRead('GET /api/v1/admin/jobs', {
    query: { name: 'import_imdb_ratings', limit: 1 },
    refreshMs: (latest) => (isUnderWay(latest?.items[0]) ? SECOND_MS : MINUTE_MS),
  }).data?.items[0];
  return (
    <Group gap="xs">
      <Button
        variant="default"
        size="xs"
        loading={start.isBusy}
        disabled={job?.status === 'running'}
        onClick={() => start.start()}
      >
        Import now
      </Button>
      {job && (
        <>
          <Text size="sm" c="dimmed">
            Last import
            {job.finished_at && (
              <>
                , <Time at={job.finished_at} />
              </>
            )}
            :
          </Text>
          <JobStatus job={job} />
        </>
      )}
    </Group>
  );
}
