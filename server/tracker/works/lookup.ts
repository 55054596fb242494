import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { externalIdsView } from '../torrents/external-ids.ts';

export const workKinds = ['film', 'series'] as const;
export type WorkKind = (typeof workKinds)[number];

export const workCard = externalIdsView.extend({
  kind: z.enum(workKinds),
  title: z.string(),
  year: z.int().nullable(),
  overview: z.string().nullable(),
  genres: z.array(z.string()),
  poster: z.string().nullable(),
  tint: z.string().nullable().describe("The poster's main colour, as `R G B`."),
});

export type WorkCard = z.output<typeof workCard>;

export interface WorkName {
  kind: WorkKind;
  /** The database, by its neutral or its real name. */
  source: string;
  id: string;
}

/** What the tracker needs of a catalogue. Its questions throw a 503 when nothing can answer them. */
export interface WorkLookup {
  search(ctx: Context, kind: WorkKind, term: { text: string; year?: number }): Promise<WorkCard[]>;
  find(ctx: Context, name: WorkName, mayFetch: boolean): Promise<WorkCard | undefined>;
  /** Does nothing for a work that is not held. */
  setTint(ctx: Context, name: WorkName, tint: string): Promise<void>;
}
