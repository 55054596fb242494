import type { TorrentStatus } from '../torrents/tables.ts';

export type Decision = 'approve' | 'request-changes' | 'reject' | 'reset';

export const moves: Record<Decision, { from: TorrentStatus[]; to: TorrentStatus }> = {
  approve: { from: ['pending', 'changes_requested'], to: 'accepted' },
  'request-changes': { from: ['pending'], to: 'changes_requested' },
  reject: { from: ['pending', 'changes_requested'], to: 'rejected' },
  reset: { from: ['rejected'], to: 'pending' },
};

export const allows = (decision: Decision, status: TorrentStatus) =>
  moves[decision].from.includes(status);
