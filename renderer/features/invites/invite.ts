import type { Item } from '../../app/api/contract.ts';

export type Invite = Item<'GET /api/admin/invites'>;

export const statuses = [
  { value: 'pending', label: 'Unused', color: undefined },
  { value: 'used', label: 'Used', color: 'green' },
  { value: 'expired', label: 'Expired', color: 'gray' },
] as const;

export const statusNamed = (name: string) => statuses.find(({ value }) => value === name);
