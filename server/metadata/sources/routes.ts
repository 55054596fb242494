import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { conflict, messageOf, notFound } from '../../platform/errors.shared.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, wholeList } from '../../platform/http/schemas.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { forgetSearches } from '../catalogue/search.ts';
import { sourceNames, sourceTitles } from '../catalogue/terms.shared.ts';
import { mediaUse } from '../media/cache.ts';
import { sources } from './all.ts';
import { healthOf, observed } from './health.ts';
import { imdb } from './imdb/imdb.ts';
import { importRatings } from './imdb/import.ts';
import { credentials, hasKey, removeKey, setKey } from './keys.ts';
import type { Source } from './source.ts';

const named = { access: adminOnly, params: z.object({ name: z.string() }) } as const;

function requireSource(name: string): Source {
  const source = sources.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (source) return source;
  const names = sources.map((each) => each.name).join(', ');
  throw notFound('source_not_found', `There is no such source. Use one of ${names}.`);
}

function requireKeyed(name: string): Source {
  const source = requireSource(name);
  if (!source.key) throw conflict('no_key_needed', `${sourceTitles[source.name]} needs no key.`);
  return source;
}

const listSources = route({
  method: 'GET',
  path: '/api/v1/admin/sources',
  summary: 'See how each source has answered since the start',
  access: adminOnly,
  response: listOf(
    z.object({
      name: z.enum(sourceNames),
      isEnabled: z.boolean(),
      hasKey: z.boolean().nullable().describe('Null if it needs none.'),
      answered: z.int(),
      failed: z.int(),
      lastAnsweredAt: instant.nullable(),
      lastFailedAt: instant.nullable(),
      problem: z.string().nullable().describe('Until it answers again.'),
    }),
  ).extend({ media: z.object({ files: z.int(), bytes: z.number() }) }),
  async handle({ ctx }) {
    const items = sources.map((source) => {
      const { answered, failed, problem, lastAnsweredAt, lastFailedAt } = healthOf(ctx, source);
      return {
        name: source.name,
        answered,
        failed,
        problem,
        isEnabled: ctx.settings.get(source.enabled),
        hasKey: hasKey(ctx, source),
        lastAnsweredAt: isoTime(lastAnsweredAt),
        lastFailedAt: isoTime(lastFailedAt),
      };
    });
    return { ...wholeList(items), media: await mediaUse(ctx) };
  },
});

const putKey = route({
  ...named,
  method: 'PUT',
  path: '/api/v1/admin/sources/:name/key',
  summary: 'Give a source its key, which is never shown again',
  body: credentials,
  response: noContent,
  async handle({ ctx, actor, params, body }) {
    await transact(ctx, (tx) => setKey(tx, actor, requireKeyed(params.name), body));
    forgetSearches(ctx);
  },
});

const deleteKey = route({
  ...named,
  method: 'DELETE',
  path: '/api/v1/admin/sources/:name/key',
  summary: "Forget a source's key",
  response: noContent,
  async handle({ ctx, actor, params }) {
    await transact(ctx, (tx) => removeKey(tx, actor, requireKeyed(params.name)));
    forgetSearches(ctx);
  },
});

async function probe(ctx: Context, source: Source) {
  const term = { text: 'Star Trek' };
  return (
    (await source.probe?.(ctx)) ??
    (await source.search?.(ctx, 'series', term)) ??
    (await source.search?.(ctx, 'film', term))
  );
}

const testSource = route({
  ...named,
  method: 'POST',
  path: '/api/v1/admin/sources/:name/test',
  summary: 'Ask a source one question now, even while it is switched off',
  response: z.object({ ok: z.boolean(), problem: z.string().nullable() }),
  async handle({ ctx, params }) {
    const source = requireSource(params.name);
    if (hasKey(ctx, source) === false) return { ok: false, problem: 'It has no key.' };
    return observed(ctx, source, () => probe(ctx, source)).then(
      () => ({ ok: true, problem: null }),
      (failure: unknown) => ({ ok: false, problem: messageOf(failure) }),
    );
  },
});

const startImport = route({
  method: 'POST',
  path: '/api/v1/admin/sources/imdb/import',
  summary: "Import IMDb's ratings of the works held, as a job",
  access: adminOnly,
  status: 202,
  response: z.object({ id: z.int().describe("The job's.") }),
  async handle({ ctx }) {
    if (!ctx.settings.get(imdb.enabled)) {
      throw conflict('source_off', 'IMDb is switched off. Switch it on under Sources.');
    }
    return { id: await transact(ctx, (tx) => enqueue(tx, importRatings, {}, { urgent: true })) };
  },
});

export const sourceRoutes = [listSources, putKey, deleteKey, testSource, startImport];
