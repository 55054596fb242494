import { z } from 'zod';

/** What an import does to one work, or would. */
export const outcomeView = z.object({
  id: z.int().describe('Its place in the import, from 1.'),
  title: z.string(),
  workId: z.int().nullable(),
  isNew: z.boolean().describe('A work made by hand, which the import makes again.'),
  newEpisodes: z.int(),
  changes: z.array(
    z.object({
      part: z.string().nullable().describe('A season or an episode.'),
      field: z.string(),
      language: z.string().nullable(),
      from: z.unknown(),
      to: z.unknown(),
      replacesLock: z.boolean(),
    }),
  ),
  unchanged: z.int(),
  faults: z.array(z.object({ where: z.string(), message: z.string() })),
});
export type Outcome = z.output<typeof outcomeView>;

export const countChanges = ({ isNew, newEpisodes, changes }: Outcome) =>
  Number(isNew) + newEpisodes + changes.length;
