import { z } from 'zod';
import type { Context } from '../../../platform/context.ts';
import { DAY_MS, SECOND_MS } from '../../../platform/units.shared.ts';
import { present } from '../call.ts';
import type { Source } from '../source.ts';
import { having, maybeList, maybeObject } from '../wire.ts';
import { getLoggedIn } from './session.ts';

const MAX_PAGES = 10;
/** The series API may go on serving a series that TVDB has deleted. */
const MAX_LAG_MS = 7 * DAY_MS;

const deletions = having({
  data: maybeList(having({ mergeToId: z.int().positive().optional().catch(undefined) })),
  links: maybeObject,
});

/** A duplicate just answers 404. Only the list of deletions says which series was kept. */
export async function findMerge(ctx: Context, source: Source, id: number, lastSeenAt: number) {
  const since = Math.floor((lastSeenAt - MAX_LAG_MS) / SECOND_MS);
  for (let page = 0; page < MAX_PAGES; page += 1) {
    const call = { path: '/updates', query: { since, type: 'series', action: 'delete', page } };
    const { data, links } = present(await getLoggedIn(ctx, source, call, deletions));
    const deletion = data.find(({ recordId }) => recordId === id);
    if (deletion || !links.next) return deletion?.mergeToId;
  }
  return undefined;
}
