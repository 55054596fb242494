import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { HomeportError, unavailable } from '../../platform/errors.shared.ts';
import { noteAsked } from '../catalogue/asks.ts';
import { selectHeld } from '../catalogue/find.ts';
import { trackerActor } from '../catalogue/for-tracker.ts';
import { idsFrom, lookUp, obtainByIds } from '../catalogue/look-up.ts';
import { findHeld } from '../catalogue/obtain.ts';
import type { Found } from '../catalogue/search.ts';
import type { SearchTerm } from '../sources/source.ts';
import { metadata } from '../service.ts';
import { cardOf, type Kind, labelOf } from './cards.ts';
import { identifyAll, type Mention } from './identify.ts';

interface WorkName {
  kind: Kind;
  source: string;
  id: string;
}

const isOn = ({ settings }: Context) => settings.get(metadata.enabled);

const isShown = ({ isEnabled, document }: Found) => isEnabled && !document.isAdult;

async function whileServed<Result>(ctx: Context, ask: () => Promise<Result>): Promise<Result> {
  if (!isOn(ctx)) throw unavailable('surface_disabled', 'The metadata server is switched off.');
  return ask().catch((error: unknown) => {
    // Which source failed, and where it is, is for admins.
    if (!(error instanceof HomeportError) || error.status !== 502) throw error;
    throw unavailable('sources_down', 'No metadata source can answer at the moment.');
  });
}

/** What the catalogue offers to the other services. */
export const workLookup = {
  isOn,

  search: (ctx: Context, reader: Actor, kind: Kind, term: SearchTerm) =>
    whileServed(ctx, async () => {
      const found = (await lookUp(ctx, kind, term, trackerActor)).filter(isShown);
      return Promise.all(found.map((work) => cardOf(ctx, reader, kind, work)));
    }),

  find: (ctx: Context, reader: Actor, { kind, source, id }: WorkName, mayFetch: boolean) =>
    whileServed(ctx, async () => {
      const ids = idsFrom(source, id) ?? {};
      const held = await (mayFetch
        ? obtainByIds(ctx, kind, ids, trackerActor)
        : findHeld(ctx, kind, ids));
      noteAsked(ctx, held);
      return held && isShown(held) ? cardOf(ctx, reader, kind, held) : undefined;
    }),

  async identify(ctx: Context, reader: Actor, mentions: Mention[]) {
    const works = isOn(ctx) ? await identifyAll(ctx, mentions) : [];
    return mentions.map(({ kind }, index) => {
      const work = works[index];
      noteAsked(ctx, work);
      if (!work?.isEnabled || work.isAdult) return null;
      return { id: work.id, ...labelOf(ctx, reader, kind, work) };
    });
  },

  async read(ctx: Context, reader: Actor, id: number) {
    const held = await selectHeld(ctx).where('id', '=', id).executeTakeFirst();
    if (!isOn(ctx) || !held || held.kind === 'collection' || !isShown(held)) return null;
    noteAsked(ctx, held);
    return { id, ...(await cardOf(ctx, reader, held.kind, held)) };
  },

  /** The first that is given stays. */
  async setTint(ctx: Context, { kind, source, id }: WorkName, tint: string): Promise<void> {
    const held = await findHeld(ctx, kind, idsFrom(source, id) ?? {});
    if (held) {
      await ctx.db.insertInto('workTints').values({ workId: held.id, tint }).orIgnore().execute();
    }
  },
};
