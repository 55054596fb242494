import { z } from 'zod';
import { on } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, wholeList } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { forgetSearches } from '../catalogue/search.ts';
import { sourceNames } from '../catalogue/terms.shared.ts';
import { mediaUse } from '../media/cache.ts';
import { metadata } from '../service.ts';
import { sources } from './all.ts';
import { healthOf } from './health.ts';
import { outsideResolver } from './loop-guard.ts';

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
        ...{ name: source.name, answered, failed, problem },
        isEnabled: ctx.settings.get(source.enabled),
        hasKey: source.hasKey?.(ctx) ?? null,
        lastAnsweredAt: isoTime(lastAnsweredAt),
        lastFailedAt: isoTime(lastFailedAt),
      };
    });
    return { ...wholeList(items), media: await mediaUse(ctx) };
  },
});

export const sourcesModule = defineModule({
  name: 'Sources',
  service: metadata,
  routes: [listSources],
  settings: [...sources.flatMap(({ enabled, baseUrl }) => [enabled, baseUrl]), outsideResolver],
  subscribers: [on(settingChanged, (tx) => tx.afterCommit(forgetSearches))],
});
