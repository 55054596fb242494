import { IconChecklist } from '@tabler/icons-react';
import { SECOND_MS } from '../../../server/platform/units.shared.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Contributions } from '../../app/contributions.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { Listed } from '../../ui/listed.tsx';
import { PageTabs } from '../../ui/page-tabs.tsx';
import { Page } from '../../ui/page.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { JobRow } from './job-row.tsx';
import { findStatus, jobStatuses } from './job-status.tsx';

export default function JobsPage() {
  return (
    <Page title="Jobs" description="The work that Homeport does in the background.">
      <PageTabs
        tabs={[
          {
            value: 'runs',
            label: 'Runs',
            content: (
              <>
                <Runs />
                <Contributions to="jobPanels" />
              </>
            ),
          },
          { value: 'schedules', label: 'Schedules', content: <Schedules /> },
        ]}
      />
    </Page>
  );
}

function Runs() {
  const { values, set, paging } = useFilters(['status'], 20);
  const status = findStatus(values.status)?.value;
  const jobs = useRead('GET /api/v1/admin/jobs', {
    query: { status, ...paging.query },
    refreshMs: 2 * SECOND_MS,
  });
  return (
    <Section title="Runs">
      <FilterChips
        label="Status"
        choices={jobStatuses}
        value={status ?? ''}
        onChange={(status) => set({ status })}
      />
      <Listed
        read={jobs}
        paging={paging}
        empty={
          <Empty
            icon={IconChecklist}
            title={status ? 'No job has this status' : 'No job has run yet'}
          />
        }
      >
        {(items) => (
          <Rows>
            {items.map((job) => (
              <JobRow key={job.id} job={job} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function Schedules() {
  return (
    <Section
      title="Schedules"
      description="A run that is missed while the machine sleeps happens once it wakes."
    >
      <Listed read={useRead('GET /api/v1/admin/schedules')} empty="Nothing runs by the clock.">
        {(items) => (
          <Rows>
            {items
              .toSorted((a, b) => a.next_run_at.localeCompare(b.next_run_at))
              .map(({ name, title, next_run_at }) => (
                <Row
                  key={name}
                  title={title}
                  detail={
                    <>
                      Due <Time at={next_run_at} />
                    </>
                  }
                />
              ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
