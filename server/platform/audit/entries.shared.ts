import type { Generated } from 'kysely';
import { contains, startsWith } from '../database/queries.shared.ts';
import type { Db } from '../database/tables.ts';

declare module '../database/tables.ts' {
  interface Tables {
    auditEntries: {
      id: Generated<number>;
      at: number;
      action: string;
      actorKind: string;
      actorUserId: number | null;
      actorName: string;
      ip: string | null;
      targetType: string;
      targetId: string;
      targetName: string;
      detail: Record<string, unknown>;
    };
  }
}

export interface AuditFilter {
  actor?: string;
  target?: string;
  action?: string;
  ip?: string;
  from?: number;
  to?: number;
}

/** The entries that pass a filter, newest first. */
export function selectEntries(db: Db, { actor, target, action, ip, from, to }: AuditFilter) {
  let query = db.selectFrom('auditEntries').selectAll().orderBy('id', 'desc');
  if (actor) {
    query = query.where((eb) =>
      eb.or([contains(eb.ref('actorName'), actor), eb('actorUserId', '=', Number(actor) || 0)]),
    );
  }
  if (target) {
    const [type = '', id] = target.split(':');
    query = query.where((eb) =>
      eb.or([contains(eb.ref('targetName'), target), eb.and({ targetType: type, targetId: id })]),
    );
  }
  if (action) query = query.where((eb) => startsWith(eb.ref('action'), action));
  if (ip) query = query.where('ip', '=', ip);
  if (from !== undefined) query = query.where('at', '>=', from);
  if (to !== undefined) query = query.where('at', '<=', to);
  return query;
}
