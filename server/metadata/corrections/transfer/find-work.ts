import { sql } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../../platform/actor.ts';
import type { Context } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/database/transaction.ts';
import { badRequest, conflict, notFound } from '../../../platform/errors.shared.ts';
import { findServed, readRecords } from '../../catalogue/find.ts';
import { obtainByIds } from '../../catalogue/look-up.ts';
import { obtainServed } from '../../catalogue/obtain.ts';
import { strictIds } from '../../catalogue/record.ts';
import { findNamed } from '../../catalogue/search.ts';
import { BY_HAND } from '../../catalogue/served-ids.ts';
import type { Held } from '../../catalogue/tables.ts';
import { kinds } from '../../catalogue/terms.shared.ts';
import { language, name, positive, text, year } from '../../catalogue/values.ts';
import { createWork } from '../../works/works.ts';

/** Leaves room for the ids of works that are made later. */
const MAX_SERVED_ID = BY_HAND + 100_000_000;

export const byHand = z.object({
  title: name,
  year: year.optional(),
  overview: text.optional(),
  language: language.optional(),
});

/** How an import names a work. The title counts only where there is no id. */
export const givenWork = z.object({
  kind: z.string().trim().toLowerCase().pipe(z.enum(kinds)),
  servedId: positive.pipe(z.number().max(MAX_SERVED_ID)).optional(),
  ids: strictIds.default({}),
  title: name.optional().catch(undefined),
  year: year.optional().catch(undefined),
  byHand: byHand.optional(),
  episodes: z.array(z.unknown()).default([]),
});
type GivenWork = z.output<typeof givenWork>;

/** Fetches a work that is not held. Gives nothing for one that is yet to be made by hand. */
export async function findWork(ctx: Context, actor: Actor, given: GivenWork) {
  const { kind, servedId, ids, title } = given;
  if (given.byHand) return findMadeByHand(ctx, given, given.byHand.title);
  if (!servedId && !Object.values(ids).some(Boolean)) return findOnlyNamed(ctx, given);
  const held = await (servedId
    ? obtainServed(ctx, kind, servedId, actor)
    : obtainByIds(ctx, kind, ids, actor));
  if (held) return held;
  throw notFound(
    'work_not_found',
    `The sources know no ${kind} with the id given${title ? ` for "${title}"` : ''}.`,
  );
}

async function findOnlyNamed(ctx: Context, { kind, title, year: near }: GivenWork): Promise<Held> {
  const [only, rival] = title ? await findNamed(ctx, kind, { text: title, year: near }) : [];
  if (only && !rival) return only;
  const advice = rival ? 'several works have its title' : 'no work in the catalogue has its title';
  throw badRequest('no_id', `It has no TMDB, TVDB or IMDb id, and ${advice}.`);
}

async function findMadeByHand(ctx: Context, { kind, servedId }: GivenWork, title: string) {
  if (servedId && servedId < BY_HAND) {
    throw badRequest('not_by_hand', 'Its servedId is of a work from a source. Remove byHand.');
  }
  if (!servedId) {
    const named = await findNamed(ctx, kind, { text: title });
    return named.find((work) => work.servedId >= BY_HAND);
  }
  const held = await findServed(ctx, kind, servedId);
  if (!held || (await readRecords(ctx, held.id)).manual?.title === title) return held;
  throw conflict(
    'id_taken',
    `Here its id belongs to "${held.title}". Remove its servedId to give it a new one.`,
  );
}

/** It keeps its id, by which the managers know it. */
export async function remakeWork(tx: Tx, actor: Actor, { kind, servedId, ...given }: GivenWork) {
  const held = await createWork(tx, actor, kind, given.byHand ?? {}, servedId);
  // Later works take their ids from their rows, which must therefore count on from this one.
  await sql`update sqlite_sequence set seq = max(seq, ${held.servedId - BY_HAND}) where name = 'works'`.execute(
    tx.db,
  );
  return held;
}
