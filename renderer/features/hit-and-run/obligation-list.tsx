import { Anchor } from '@mantine/core';
import { IconRun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../app/api/use-read.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { Card } from '../../ui/card.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { formatBytes } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Note } from '../../ui/note.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { type Obligation, ObligationBadge, ObligationProgress, states } from './obligation.tsx';

const otherStates = (['warned', 'seeding', 'completed', 'exempt', 'cleared'] as const).map(
  (value) => ({ value, label: states[value].label }),
);

interface ObligationListProps {
  route: 'GET /api/users/hnr' | 'GET /api/admin/hnr';
  actions?: (obligation: Obligation) => ReactNode;
}

export function ObligationList({ route, actions }: ObligationListProps) {
  const { values, set, paging } = useFilters(['state']);
  const state = otherStates.find(({ value }) => value === values.state)?.value;
  const read = useRead(route, { query: { ...paging.query, state } });
  const empty = (
    <Empty icon={IconRun} title={state ? 'No download is in this state' : 'No hit-and-runs'} />
  );
  return (
    <Card>
      {read.data?.enabled === false && (
        <Note>The hit-and-run rules are off, so nobody has to seed.</Note>
      )}
      <FilterChips
        label="State"
        allLabel="Hit-and-runs"
        choices={otherStates}
        value={state ?? ''}
        onChange={(state) => set({ state })}
      />
      <Listed read={read} paging={paging} empty={empty}>
        {(obligations) => (
          <Rows>
            {obligations.map((obligation) => (
              <Row
                key={obligation.id}
                title={
                  <Anchor component={Link} to={`/torrents/${obligation.infoHash}`}>
                    <Breakable>{obligation.title}</Breakable>
                  </Anchor>
                }
                badges={<ObligationBadge obligation={obligation} />}
                detail={
                  <Dotted>
                    {route === 'GET /api/admin/hnr' && (
                      <Anchor component={Link} to={`/users/${obligation.userId}`}>
                        {obligation.username}
                      </Anchor>
                    )}
                    {`${formatBytes(obligation.uploaded)} up`}
                    {`${formatBytes(obligation.downloaded)} down`}
                    <Time at={obligation.createdAt} />
                  </Dotted>
                }
                actions={actions?.(obligation)}
              >
                <ObligationProgress obligation={obligation} />
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Card>
  );
}
