import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly, signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { line, rowId } from '../../platform/http/schemas.ts';
import { readCategories } from '../categories/tree.ts';
import { MAX_NFO_BYTES, MAX_TORRENT_BYTES, MAX_TORRENT_FILES } from '../releases/limits.shared.ts';
import { torrentChanges, visitors } from '../service.ts';
import { bypassesRules, titleBreaches } from './check.ts';
import { MAX_TITLE_LENGTH } from './patterns.shared.ts';
import { pattern, replaceRules, ruleFields, uploadRules } from './rules.ts';

const rulesView = ruleFields.extend({
  maxTorrentSize: z.int().nullable().describe('Bytes of content.'),
  categoryPatterns: z.array(z.object({ categoryId: z.int(), pattern: z.string() })),
});

async function presentRules(ctx: Context, patterns: 'own' | 'inherited too') {
  const tree = await readCategories(ctx);
  const categoryPatterns = tree.all.flatMap((category) => {
    const found = patterns === 'own' ? category.titlePattern : tree.titlePatternOf(category);
    return found === null ? [] : [{ categoryId: category.id, pattern: found }];
  });
  return { ...ctx.settings.get(uploadRules), categoryPatterns };
}

const publicRules = route({
  method: 'GET',
  path: '/api/upload-rules',
  summary: 'Read what an upload must meet, with the title pattern in force in each category',
  access: visitors,
  response: rulesView.extend({
    allowedExtensions: z.array(z.string()),
    maxTorrentFileBytes: z.int(),
    maxFiles: z.int(),
    maxNfoBytes: z.int(),
    bypassed: z.boolean().describe('Whether the caller is exempt from the rules.'),
  }),
  handle: async ({ ctx, actor }) => ({
    ...(await presentRules(ctx, 'inherited too')),
    allowedExtensions: ['.torrent'],
    maxTorrentFileBytes: MAX_TORRENT_BYTES,
    maxFiles: MAX_TORRENT_FILES,
    maxNfoBytes: MAX_NFO_BYTES,
    bypassed: bypassesRules(ctx, actor),
  }),
});

const tryTitle = route({
  method: 'POST',
  path: '/api/upload-rules/check-title',
  summary: 'Learn which rules a title would break, for someone who is not exempt',
  access: signedIn,
  rateLimit: torrentChanges,
  body: z.object({ title: line(MAX_TITLE_LENGTH).min(1), categoryId: z.int().optional() }),
  response: z.object({
    breaches: z.array(z.object({ code: z.string(), explanation: z.string() })),
  }),
  handle: async ({ ctx, body }) => ({ breaches: await titleBreaches(ctx, body) }),
});

const readRules = route({
  method: 'GET',
  path: '/api/admin/upload-rules',
  summary: 'Read the upload rules, and the patterns that categories set themselves',
  access: adminOnly,
  response: rulesView,
  handle: ({ ctx }) => presentRules(ctx, 'own'),
});

const putRules = route({
  method: 'PUT',
  path: '/api/admin/upload-rules',
  summary: 'Replace all upload rules and patterns; what is left out returns to its default',
  access: adminOnly,
  synonyms: { patterns: 'categoryPatterns', tmdbIdRequired: 'filmdbIdRequired' },
  body: ruleFields.extend({
    categoryPatterns: z
      .array(z.object({ categoryId: rowId, pattern }))
      .max(500)
      .default([]),
  }),
  response: rulesView,
  async handle({ ctx, actor, body: { categoryPatterns, ...rules } }) {
    await transact(ctx, (tx) => replaceRules(tx, actor, rules, categoryPatterns));
    return presentRules(ctx, 'own');
  },
});

export const uploadRuleRoutes = [publicRules, tryTitle, readRules, putRules];
