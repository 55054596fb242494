import { z } from 'zod';
import { inMemory } from '../context.ts';
import { defineModule } from '../module.ts';
import { open } from './access.ts';
import { anonymousCalls, memberChanges, rateLimitsEnabled } from './rate-limits.ts';
import { route } from './route.ts';

const documents = inMemory(() => new Map<string, Record<string, unknown>>());

/** Built on first request, since few ever ask and it costs memory. */
function documentRoute<Path extends string>(
  path: Path,
  summary: string,
  includes: (path: string) => boolean,
) {
  return route({
    method: 'GET',
    path,
    summary,
    access: open,
    response: z.record(z.string(), z.unknown()),
    async handle({ ctx }) {
      const { describeApi } = await import('./openapi.ts');
      const described = documents(ctx).get(path) ?? { ...describeApi(ctx.modules, includes) };
      documents(ctx).set(path, described);
      return described;
    },
  });
}

const isUnversionedApi = (path: string) => /^\/api\/(?!v1\/)/.test(path);

export const httpModule = defineModule({
  name: 'API description',
  routes: [
    documentRoute(
      '/api/v1/openapi.json',
      'Describe /api/v1 and the routes that clients call',
      (path) => !isUnversionedApi(path),
    ),
    documentRoute('/api/docs/openapi.json', 'Describe the rest of /api', isUnversionedApi),
  ],
  settings: [rateLimitsEnabled, anonymousCalls.setting, memberChanges.setting],
});
