import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { defineModule } from '../../platform/module.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { tracker } from '../service.ts';
import { categoryRoutes } from './routes.ts';
import { seedCategories } from './seed.ts';

/** Seeded once only, so that what the owner deletes stays deleted. */
const seeded = defineSetting({
  key: 'tracker.categoriesSeeded',
  schema: z.boolean(),
  fallback: false,
});

export const torrentCategoriesModule = defineModule({
  name: 'Torrent categories',
  service: tracker,
  routes: categoryRoutes,
  settings: [seeded],
  async start(ctx) {
    if (ctx.settings.get(seeded)) return;
    await transact(ctx, async (tx) => {
      await seedCategories(tx);
      await tx.settings.store(tx, seeded, true);
    });
  },
});
