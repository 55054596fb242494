import { z } from 'zod';
import { anyone } from '../http/access.ts';
import { route } from '../http/route.ts';
import { line } from '../http/schemas.ts';
import { defineModule } from '../module.ts';
import { modulesOpenTo } from '../system/serving.ts';
import { hitView } from './finder.ts';

const HITS_PER_KIND = 5;

const groupView = z.object({
  kind: z.string(),
  title: z.string(),
  items: z.array(hitView),
  more_path: z.string().nullable().describe('The page with all matches, if there are more.'),
});

const search = route({
  method: 'GET',
  path: '/api/v1/search',
  summary: 'Find the apps, torrents, works and members that you can see',
  access: anyone,
  query: z.object({ q: line(100).default('') }),
  response: z.object({ groups: z.array(groupView) }),
  async handle({ ctx, actor, query: { q: text } }) {
    const finders = modulesOpenTo(ctx, actor)
      .flatMap(({ finder }) => finder ?? [])
      .filter(({ isFor }) => text !== '' && (isFor?.(actor) ?? true));
    const groups = [];
    for (const { kind, title, find, allAt } of finders) {
      const hits = await find(ctx, { actor, text, limit: HITS_PER_KIND + 1 });
      const more_path =
        allAt && hits.length > HITS_PER_KIND ? allAt + encodeURIComponent(text) : null;
      if (hits.length > 0) {
        groups.push({ kind, title, items: hits.slice(0, HITS_PER_KIND), more_path });
      }
    }
    return { groups };
  },
});

export const findersModule = defineModule({ name: 'Search everything', routes: [search] });
