import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { externalIdsView } from '../torrents/external-ids.ts';

export const workKinds = ['film', 'series'] as const;
export type WorkKind = (typeof workKinds)[number];

const workLabel = externalIdsView.extend({
  kind: z.enum(workKinds),
  title: z.string().describe('As corrected, and in your language if it has one.'),
  year: z.int().nullable(),
  poster: z.string().nullable(),
});

export const workCard = workLabel.extend({
  overview: z.string().nullable(),
  genres: z.array(z.string()),
  tint: z.string().nullable().describe("The poster's main colour, as `R G B`."),
});

const held = { id: z.int().describe('In the catalogue.') };
export const workLink = workLabel.extend(held).meta({ id: 'LinkedWork' });
export const heldCard = workCard.extend(held);

type WorkCard = z.output<typeof workCard>;
type WorkLink = z.output<typeof workLink>;
export type HeldCard = z.output<typeof heldCard>;
export type Mention = z.output<typeof externalIdsView> & { kind: WorkKind };

export interface WorkName {
  kind: WorkKind;
  /** The database, by its neutral or its real name. */
  source: string;
  id: string;
}

/** What the tracker needs of a catalogue. It shows no work that is switched off, or adult. */
export interface WorkLookup {
  isOn(ctx: Context): boolean;

  // These may ask the sources, and throw a 503 when nothing can answer.
  search(
    ctx: Context,
    reader: Actor,
    kind: WorkKind,
    term: { text: string; year?: number },
  ): Promise<WorkCard[]>;
  find(
    ctx: Context,
    reader: Actor,
    name: WorkName,
    mayFetch: boolean,
  ): Promise<WorkCard | undefined>;

  // These know only what is held, and nothing while the catalogue is off.
  identify(ctx: Context, reader: Actor, mentions: Mention[]): Promise<(WorkLink | null)[]>;
  read(ctx: Context, reader: Actor, id: number): Promise<HeldCard | null>;

  /** Does nothing for a work that is not held. */
  setTint(ctx: Context, name: WorkName, tint: string): Promise<void>;
}

const handed = inMemory((): { catalogue?: WorkLookup } => ({}));

export function handCatalogue(ctx: Context, catalogue: WorkLookup): void {
  handed(ctx).catalogue = catalogue;
}

export function catalogueOf(ctx: Context): WorkLookup {
  const { catalogue } = handed(ctx);
  if (!catalogue) throw new Error('The tracker is handed its catalogue at the start.');
  return catalogue;
}
