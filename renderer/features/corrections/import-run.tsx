import { Button, Progress, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Figures } from '../../ui/figures.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import type { Paging } from '../../ui/use-filters.ts';
import { OutcomeRow } from './outcome-row.tsx';

type Run = Answer<'GET /api/v1/admin/locks/imports/:id'>;

const FOLLOW_MS = 1000;

const headings: Record<Run['state'], { title: string; description: string }> = {
  previewing: {
    title: 'Preparing the preview',
    description: 'Works that the catalogue does not hold are being fetched.',
  },
  previewed: {
    title: 'Preview',
    description: 'Nothing is locked yet. Faulty values are left out.',
  },
  applying: { title: 'Importing', description: 'This goes on if you leave the page.' },
  applied: { title: 'Imported', description: 'Clients get the changes when they next ask.' },
};

const isUnderWay = (run?: Run) => run?.state === 'previewing' || run?.state === 'applying';

interface ImportRunProps {
  id: string;
  paging: Paging;
  onClose: () => void;
}

export function ImportRun({ id, paging, onClose }: ImportRunProps) {
  const params = { id };
  const read = useRead('GET /api/v1/admin/locks/imports/:id', {
    params,
    query: paging.query,
    refreshMs: (latest) => (isUnderWay(latest) ? FOLLOW_MS : 0),
  });
  const apply = useChange('POST /api/v1/admin/locks/imports/:id/apply');
  const discard = useChange('DELETE /api/v1/admin/locks/imports/:id', { reread: 'never' });
  const skipped = useSet<number>();
  const { data: run } = read;
  const isOpen = run?.state === 'previewing' || run?.state === 'previewed';

  function close() {
    if (isOpen && !read.isError) discard.start({ params });
    onClose();
  }

  const actions = (
    <>
      {run?.state !== 'applying' && (
        <Button variant="default" onClick={close} disabled={apply.isBusy}>
          {isOpen ? 'Cancel' : 'Import more'}
        </Button>
      )}
      {run?.state === 'previewed' && run.totals.changes > 0 && (
        <Button
          loading={apply.isBusy}
          onClick={() => apply.start({ params, body: { skip: [...skipped] } })}
        >
          Apply
        </Button>
      )}
    </>
  );
  const empty = !isUnderWay(run) && <Text size="sm">There is nothing to change.</Text>;

  return (
    <Section {...(run ? headings[run.state] : { title: 'Import' })} actions={actions}>
      {run && isUnderWay(run) && <Progress aria-label="Works done" value={100 * run.progress} />}
      {run && (
        <Figures
          figures={{
            Works: formatNumber(run.totals.works),
            Changes: formatNumber(run.totals.changes),
            Unchanged: formatNumber(run.totals.unchanged),
            Faults: formatNumber(run.totals.faults),
          }}
        />
      )}
      <Listed read={read} paging={paging} empty={empty}>
        {(outcomes) => (
          <Rows>
            {outcomes.map((outcome) => (
              <OutcomeRow
                key={outcome.id}
                outcome={outcome}
                skipped={run?.state === 'previewed' ? skipped : undefined}
              />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
