import { z } from 'zod';
import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { ifRefused } from '../../platform/errors.shared.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { readCategories } from '../categories/tree.ts';
import { type Linkable, mentionOf } from './links.ts';
import { catalogueOf, type WorkName } from './lookup.ts';

export const fetchesWorks = defineSetting({
  key: 'tracker.fetchesWorks',
  schema: z.boolean(),
  fallback: true,
  form: {
    input: 'switch',
    label: 'Fetch the films and series that torrents and requests name',
    help: 'The metadata sources then learn their ids. While this is off, only works that the catalogue holds anyway are shown.',
  },
});

/** The work that a row names, if the catalogue lacks it and may fetch it. */
async function missingWorkOf(ctx: Context, row: Linkable): Promise<WorkName | undefined> {
  const catalogue = catalogueOf(ctx);
  if (!ctx.settings.get(fetchesWorks) || !catalogue.isOn(ctx)) return undefined;
  const mention = mentionOf(await readCategories(ctx), row);
  const { kind, seriesdbid, filmdbid, titledbid } = mention;
  const ids = {
    seriesdb: kind === 'series' ? seriesdbid : null,
    filmdb: filmdbid,
    titledb: titledbid,
  };
  const [source, id] = Object.entries(ids).find(([, each]) => each !== null) ?? [];
  if (!source) return undefined;
  const [held] = await catalogue.identify(ctx, systemActor, [mention]);
  return held ? undefined : { kind, source, id: String(id) };
}

/** Sources that are down fail nothing: the next member who looks makes another try. */
export async function fetchWorkOf(ctx: Context, row: Linkable): Promise<void> {
  const name = await missingWorkOf(ctx, row);
  if (name) await catalogueOf(ctx).find(ctx, systemActor, name, true).catch(ifRefused(undefined));
}

/** Jobs outlast panic mode, so this one names a row, and not the work. */
export const fetchWork = defineJob<{ table: 'torrents' | 'uploadRequests'; id: number }>({
  name: 'fetch_work',
  title: 'Fetch the film or series of a torrent or request',
  maxAttempts: 2,
  isBulk: true,
  describe: (_ctx, { table }) => ({ For: table === 'torrents' ? 'A torrent' : 'A request' }),
  async run(ctx, { table, id }) {
    const row = await ctx.db.selectFrom(table).selectAll().where('id', '=', id).executeTakeFirst();
    if (row) await fetchWorkOf(ctx, row);
  },
});

export async function fetchWorkSoon(
  tx: Tx,
  table: 'torrents' | 'uploadRequests',
  row: Linkable & { id: number },
): Promise<void> {
  if (await missingWorkOf(tx, row)) await enqueue(tx, fetchWork, { table, id: row.id });
}
