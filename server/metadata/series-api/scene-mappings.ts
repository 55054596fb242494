import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { nameKeyOf } from '../catalogue/names.ts';
import { positive } from '../catalogue/values.ts';
import { having, thoseShaped } from '../sources/wire.ts';

const filled = z.string().regex(/\S/);

/** An empty list is no copy of the real one. */
export const realMappings = thoseShaped(
  having({ tvdbId: positive, title: filled, searchTitle: filled, mappingId: z.string().nullish() }),
).refine((mappings) => mappings.length > 0);

const mappingIdOf = (...parts: unknown[]) =>
  `homeport${hash('sha256', JSON.stringify(parts)).slice(0, 24)}`;

/** Sonarr compares titles without these words too. */
const cleanTitle = (title: string) =>
  nameKeyOf(title.replace(/(?<!^)\b(?:a|an|the|and|or|of)\b(?!$)|^the\b|&/gi, ' '));

/** One title under two series makes Sonarr throw for every release of that name. */
export async function withOwnMappings(
  { db }: Context,
  real: z.output<typeof realMappings>,
  mappedElsewhere: string[],
) {
  const names = await db
    .selectFrom('workNames')
    .innerJoin('works', 'works.id', 'workId')
    .select(['workNames.nameKey', 'alias', 'title', 'servedId', 'isEnabled', 'isAdult'])
    .where('kind', '=', 'series')
    .orderBy('workId')
    .execute();

  const claims = new Map<string, Set<number>>();
  const claim = (key: string, id: number) =>
    claims.set(key, (claims.get(key) ?? new Set<number>()).add(id));
  for (const { nameKey, alias, title, servedId } of names) {
    for (const key of [nameKey, cleanTitle(alias ?? title)]) claim(key, servedId);
  }
  const mapped = new Set([...real.map(({ title }) => title), ...mappedElsewhere].map(cleanTitle));

  const own = names.flatMap(({ nameKey, alias, servedId: tvdbId, isEnabled, isAdult }) => {
    if (!alias || !isEnabled || isAdult || mapped.has(cleanTitle(alias))) return [];
    if ([nameKey, cleanTitle(alias)].some((key) => claims.get(key)?.size !== 1)) return [];
    return {
      mappingId: mappingIdOf(tvdbId, alias),
      tvdbId,
      title: alias,
      searchTitle: alias,
      season: -1,
    };
  });
  const relayed = real.map((each) => ({
    ...each,
    mappingId: each.mappingId?.trim() ? each.mappingId : mappingIdOf(each),
  }));
  return [...relayed, ...own];
}
