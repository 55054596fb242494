import { IconEyeOff } from '@tabler/icons-react';
import { useRead } from '../../app/api/use-read.ts';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { WorkLinks } from './work-links.tsx';

/** On the admin's page of a work. */
export function TrackerTab({ workId: id }: { workId: number }) {
  const read = useRead('GET /api/works/:id', { params: { id } });
  const missing = (
    <Empty icon={IconEyeOff} title="The tracker does not show this work">
      It leaves out works that are switched off or adult.
    </Empty>
  );
  return (
    <Loaded read={read} missing={missing}>
      {(work) => <WorkLinks work={work} />}
    </Loaded>
  );
}
