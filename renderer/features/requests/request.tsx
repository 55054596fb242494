import { Badge } from '@mantine/core';
import type { Answer, Item } from '../../app/api/contract.ts';
import { isAmong, useVisit } from '../../app/visit.ts';
import { Dotted } from '../../ui/dotted.tsx';
import { Person } from '../../ui/person.tsx';
import { Time } from '../../ui/time.tsx';

export type UploadRequest = Item<'GET /api/requests'>;

export interface RequestProps {
  request: Answer<'GET /api/requests/:id'>;
}

export const statuses = [
  { value: 'requested', label: 'Open', color: 'harbor' },
  { value: 'filled', label: 'Filled', color: 'yellow' },
  { value: 'validated', label: 'Paid', color: 'green' },
  { value: 'cancelled', label: 'Cancelled', color: 'gray' },
] as const;

export function RequestStatus({ request }: { request: UploadRequest }) {
  const look = statuses.find(({ value }) => value === request.status);
  return <Badge color={look?.color}>{look?.label}</Badge>;
}

export function RequestSummary({ request }: { request: UploadRequest }) {
  return (
    <Dotted>
      {request.category?.name}
      <Person person={request.requester} plain />
      <Time at={request.createdAt} />
    </Dotted>
  );
}

export function useStanding({ requester }: UploadRequest) {
  const { user } = useVisit();
  const isRequester = requester !== null && requester.id === user?.id;
  return { isRequester, mayDecide: isRequester || isAmong('staff', user) };
}
