import { type Generated, sql } from 'kysely';
import { z } from 'zod';
import { defineNotice } from '../../notifications/notices.ts';
import { type Actor, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import type { Evidence, Suspicion, SuspicionKind } from '../announce/core/changes.ts';
import { tracker } from '../service.ts';

export const flagKinds = ['velocity', 'no_leecher', 'unknown_client'] as const;
export const verdicts = ['confirmed', 'dismissed'] as const;

/** In hex: as much of a peer id as names the program. */
const CLIENT_PREFIX_LENGTH = 6;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    cheatFlags: {
      id: Generated<number>;
      userId: number;
      torrentId: number;
      kind: SuspicionKind;
      /** Of the latest time. */
      evidence: Evidence;
      occurrences: Generated<number>;
      createdAt: number;
      lastSeenAt: number;
      verdict: (typeof verdicts)[number] | null;
      note: Generated<string>;
      reviewedBy: string | null;
      reviewedAt: number | null;
    };
  }
}

export const antiCheatEnabled = defineSetting({
  key: 'antiCheat.enabled',
  schema: z.boolean(),
  fallback: true,
  form: {
    input: 'switch',
    label: 'Flag suspicious announces',
    help: 'For staff to look at. A flag never bans anyone, and takes nothing away.',
  },
});

export const maxSpeedMb = defineSetting({
  key: 'antiCheat.maxSpeedMb',
  schema: z.int().min(1).max(100_000),
  fallback: 80,
  form: { input: 'number', label: 'Flag uploads faster than', unit: 'MB/s' },
});

const flagRaised = defineEvent<{ kind: SuspicionKind }>('cheat_flag.raised');
const flagReviewed = defineEvent<{ kind: SuspicionKind; verdict: string }>('cheat_flag.reviewed');

const tellStaff = defineNotice({
  type: 'cheat_flag_raised',
  label: 'an announce looks like cheating',
  service: tracker,
  audience: 'staff',
});

const symptoms = {
  velocity: 'reported an upload faster than the limit',
  no_leecher: 'reported an upload while nobody was downloading',
  unknown_client: 'uses an unknown client',
};

export const selectFlags = ({ db }: Context) =>
  db
    .selectFrom('cheatFlags')
    .innerJoin('users', 'users.id', 'userId')
    .innerJoin('torrents', 'torrents.id', 'torrentId')
    .selectAll('cheatFlags')
    .select(['username', 'infoHash', 'title', 'size']);

async function requireFlag(ctx: Context, id: number) {
  const flag = await selectFlags(ctx).where('cheatFlags.id', '=', id).executeTakeFirst();
  if (!flag) throw notFound('flag_not_found', 'There is no such flag.');
  return { flag, target: { type: 'user', id: flag.userId, name: flag.username } };
}

/** Staff hear of a member's unknown client once, whatever they then decide. */
async function isKnownAlready({ db }: Tx, userId: number, { peerId }: Evidence): Promise<boolean> {
  const earlier = db
    .selectFrom('cheatFlags')
    .where((eb) => eb.and({ userId, kind: 'unknown_client' }))
    .where(
      sql`substr(evidence ->> 'peerId', 1, ${CLIENT_PREFIX_LENGTH})`,
      '=',
      peerId.slice(0, CLIENT_PREFIX_LENGTH),
    );
  return hasRows(earlier);
}

/** More of the same adds to the flag that waits for review. */
export async function raiseFlag(tx: Tx, { kind, peer, evidence }: Suspicion): Promise<void> {
  const { memberId: userId, swarm } = peer.participant;
  if (kind === 'unknown_client' && (await isKnownAlready(tx, userId, evidence))) return;
  const latest = { evidence, lastSeenAt: tx.clock.now() };
  const { id, occurrences } = await tx.db
    .insertInto('cheatFlags')
    .values({ ...latest, userId, torrentId: swarm.torrent.id, kind, createdAt: latest.lastSeenAt })
    .onConflict((clash) =>
      clash.doUpdateSet((eb) => ({
        ...latest,
        evidence: eb.val(evidence),
        occurrences: eb('occurrences', '+', 1),
      })),
    )
    .returning(['id', 'occurrences'])
    .executeTakeFirstOrThrow();
  if (occurrences > 1) return;
  const { target } = await requireFlag(tx, id);
  await emit(tx, flagRaised(systemActor, target, { kind }));
  await tellStaff(tx, {
    to: 'audience',
    title: `${target.name} ${symptoms[kind]}`,
    link: '/mod/flags',
  });
}

export async function reviewFlag(
  tx: Tx,
  actor: Actor,
  id: number,
  verdict: (typeof verdicts)[number],
  note: string,
) {
  const { flag, target } = await requireFlag(tx, id);
  if (flag.userId === actor.userId && actor.kind === 'user' && !actor.isAdmin) {
    throw forbidden('own_flag', 'Someone else must review a flag on you.');
  }
  const review = { verdict, note, reviewedBy: actor.name, reviewedAt: tx.clock.now() };
  await tx.db.updateTable('cheatFlags').set(review).where('id', '=', id).execute();
  await emit(tx, flagReviewed(actor, target, { kind: flag.kind, verdict }));
  return { ...flag, ...review };
}
