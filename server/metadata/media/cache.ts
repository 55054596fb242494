import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { systemActor } from '../../platform/actor.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { HomeportError } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { makeFolder, moveIntoPlace, syncFile } from '../../platform/files/durable.shared.ts';
import { stageFile, withTemporaryPath } from '../../platform/files/staging.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { isLocalException, ownersChoice, publicOnly } from '../../platform/outbound/policies.ts';
import { requestOutside } from '../../platform/outbound/request.ts';
import { hashToken } from '../../platform/secrets.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { DAY_MS, MB_BYTES, MINUTE_MS } from '../../platform/units.shared.ts';
import { shared } from '../catalogue/flights.ts';
import { sources } from '../sources/all.ts';
import { MAX_MEDIA_BYTES } from './limits.shared.ts';
import { extensionOf } from './types.ts';

const MAX_REPORTED_FAILURES = 1000;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    cachedMedia: { key: string; extension: string; sizeBytes: number; usedAt: number };
  }
}

export const mediaBudgetMb = defineSetting({
  key: 'metadata.mediaBudgetMb',
  schema: z.int().min(1).max(10_000_000),
  fallback: 2048,
  form: {
    input: 'number',
    label: 'Space for pictures',
    unit: 'MB',
    help: 'Past this, those used longest ago are deleted, and fetched again when they are asked for.',
  },
});

const mediaFailed = defineEvent<{ reason: string }>('media.failed');
const reportedOf = inMemory(() => new Set<string>());

const pathOf = (ctx: Context, key: string) =>
  join(ctx.config.dataDir, 'cache/media', key.slice(0, 2), key);

/** A picture or theme on this disk, fetched first if it is not. */
export async function cachedMedia(ctx: Context, source: string) {
  const key = hashToken(source);
  const path = pathOf(ctx, key);
  const row = await ctx.db
    .selectFrom('cachedMedia')
    .selectAll()
    .where('key', '=', key)
    .executeTakeFirst();
  if (!row || !existsSync(path)) {
    const extension = await shared(ctx, `media ${key}`, () => fetchOrReport(ctx, source, key));
    return { path, key, extension };
  }
  if (Math.abs(ctx.clock.now() - row.usedAt) > DAY_MS) {
    await ctx.db
      .updateTable('cachedMedia')
      .set({ usedAt: ctx.clock.now() })
      .where('key', '=', key)
      .execute();
  }
  return { path, key, extension: row.extension };
}

async function fetchOrReport(ctx: Context, source: string, key: string): Promise<string> {
  try {
    return await withTemporaryPath(ctx, (staged) => fetchInto(ctx, source, key, staged));
  } catch (error) {
    if (!(error instanceof OutboundError)) throw error;
    const reported = reportedOf(ctx);
    if (!reported.has(key) && reported.size < MAX_REPORTED_FAILURES) {
      reported.add(key);
      const { origin, pathname } = new URL(source);
      const target = { type: 'media', id: key.slice(0, 16), name: origin + pathname };
      await transact(ctx, (tx) =>
        emit(tx, mediaFailed(systemActor, target, { reason: error.message })),
      );
    }
    throw new HomeportError(502, 'media_unavailable', `It could not be fetched: ${error.message}`);
  }
}

/** A source says where its pictures are. It may name itself, and nothing else that is local. */
function policyFor(ctx: Context, url: URL) {
  const isSource = sources
    .flatMap(({ baseUrl, pictureUrl = baseUrl }) => [baseUrl, pictureUrl])
    .some((setting) => URL.parse(ctx.settings.get(setting))?.origin === url.origin);
  return isSource || isLocalException(ctx, url) ? ownersChoice : publicOnly;
}

async function fetchInto(
  ctx: Context,
  source: string,
  key: string,
  staged: string,
): Promise<string> {
  const request = {
    policy: (url: URL) => policyFor(ctx, url),
    timeoutMs: MINUTE_MS,
    maxBytes: MAX_MEDIA_BYTES,
  };
  const { sizeBytes } = await requestOutside(ctx, source, request, ({ status, content }) => {
    if (status !== 200) throw new OutboundError(`Its server answered with status ${status}.`);
    return stageFile(ctx, staged, content);
  });
  const extension = await extensionOf(staged);
  if (!extension) throw new OutboundError('It is not a JPEG, PNG, WebP or MP3 file.');

  await trimMedia(ctx, sizeBytes);
  // The row comes first: one without its file is fetched again, but a file without one is never freed.
  await ctx.db
    .replaceInto('cachedMedia')
    .values({ key, extension, sizeBytes, usedAt: ctx.clock.now() })
    .execute();
  const path = pathOf(ctx, key);
  await Promise.all([syncFile(staged), makeFolder(dirname(path))]);
  await moveIntoPlace(staged, path);
  return extension;
}

export function mediaUse({ db }: Context) {
  return db
    .selectFrom('cachedMedia')
    .select(({ fn }) => [
      fn.countAll<number>().as('files'),
      fn<number>('total', ['sizeBytes']).as('bytes'),
    ])
    .executeTakeFirstOrThrow();
}

export async function trimMedia(ctx: Context, roomBytes = 0): Promise<void> {
  let excess = (await mediaUse(ctx)).bytes + roomBytes - ctx.settings.get(mediaBudgetMb) * MB_BYTES;
  while (excess > 0) {
    const stalest = await ctx.db
      .selectFrom('cachedMedia')
      .selectAll()
      .orderBy('usedAt')
      .limit(100)
      .execute();
    if (stalest.length === 0) return;
    const dropped = stalest
      .filter(({ sizeBytes }) => (excess -= sizeBytes) + sizeBytes > 0)
      .map(({ key }) => key);
    await Promise.all(dropped.map((key) => rm(pathOf(ctx, key), { force: true })));
    await ctx.db.deleteFrom('cachedMedia').where('key', 'in', dropped).execute();
  }
}
