import { Anchor, Badge, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import { UserText } from '../../ui/user-text.tsx';

type Report = Item<'GET /api/me/reports'>;
export type TargetType = Report['target_type'];

export const targetLabels: Record<TargetType, string> = {
  torrent: 'Torrent',
  user: 'Member',
  comment: 'Comment',
  post: 'Forum post',
  request: 'Request',
};

interface ReportRowProps {
  report: Report;
  /** Who is involved, which only the staff see. */
  people?: { owner: ReactNode; reporter: ReactNode };
  answeredBy?: string | null;
  actions: ReactNode;
}

function Outcome({ report: { status, upheld } }: { report: Report }) {
  if (status === 'pending') return <Badge color="yellow">Open</Badge>;
  return upheld ? <Badge color="green">Upheld</Badge> : <Badge color="gray">Dismissed</Badge>;
}

export function ReportRow({ report, people, answeredBy, actions }: ReportRowProps) {
  const { targetLink, targetName, reason, details, resolution, resolvedAt } = report;
  return (
    <Row
      title={
        <Anchor component={Link} to={targetLink}>
          <bdi>
            <Breakable>{targetName}</Breakable>
          </bdi>
        </Anchor>
      }
      badges={<Outcome report={report} />}
      detail={
        <Dotted>
          <span>
            {targetLabels[report.target_type]}
            {people && report.target_type !== 'user' && <> by {people.owner}</>}
          </span>
          {people && <span>reported by {people.reporter}</span>}
          <Time at={report.createdAt} />
        </Dotted>
      }
      actions={report.status === 'pending' && actions}
    >
      <Stack gap={4} mt={6}>
        <UserText>{reason}</UserText>
        {details && <UserText>{details}</UserText>}
        {resolvedAt && (
          <Hint>
            {answeredBy ?? 'The staff'} decided <Time at={resolvedAt} />
            {resolution && ':'}
          </Hint>
        )}
        {resolution && <UserText>{resolution}</UserText>}
      </Stack>
    </Row>
  );
}
