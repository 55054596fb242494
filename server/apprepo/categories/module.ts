import { z } from 'zod';
import officialCategories from '../../../resources/categories.json' with { type: 'json' };
import { transact } from '../../platform/database/transaction.ts';
import { defineModule } from '../../platform/module.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { apprepo } from '../service.ts';
import { categoryRoutes } from './routes.ts';

/** Seeded once only, so that what the owner deletes stays deleted. */
const seeded = defineSetting({
  key: 'repo.categoriesSeeded',
  schema: z.boolean(),
  fallback: false,
});

export const categoriesModule = defineModule({
  name: 'App categories',
  service: apprepo,
  routes: categoryRoutes,
  settings: [seeded],
  async start(ctx) {
    if (ctx.settings.get(seeded)) return;
    const rows = officialCategories.map((texts) => ({ ...texts, id: texts.name, official: true }));
    await transact(ctx, async (tx) => {
      await tx.db.insertInto('categories').values(rows).execute();
      await tx.settings.store(tx, seeded, true);
    });
  },
});
