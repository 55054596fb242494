import { z } from 'zod';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { listOf, wholeList } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { apprepo } from '../service.ts';

const listFailing = route({
  method: 'GET',
  path: '/api/v1/admin/failing-sources',
  summary: 'List the release sources and proxy sources whose last check failed',
  access: adminOnly,
  response: listOf(z.object({ app_id: z.int(), title: z.string(), last_error: z.string() })),
  async handle({ ctx: { db } }) {
    const failingIn = (table: 'forgeSources' | 'proxySources') =>
      db
        .selectFrom(table)
        .innerJoin('apps', 'apps.id', 'appId')
        .select(['appId', 'title', 'problem'])
        .where('enabled', '=', true)
        .where('failures', '>', 0);
    // The sources of a proxy that is switched off are not checked, and so could never recover.
    const proxiesInUse = db.selectFrom('proxies').select('id').where('enabled', '=', true);
    const rows = await failingIn('forgeSources')
      .unionAll(failingIn('proxySources').where('proxyId', 'in', proxiesInUse))
      .orderBy('title')
      .execute();
    return wholeList(
      rows.map(({ appId, title, problem }) => ({
        app_id: appId,
        title,
        last_error: problem ?? '',
      })),
    );
  },
});

export const appSourcesModule = defineModule({
  name: 'Sources of apps',
  service: apprepo,
  routes: [listFailing],
});
