import type { Context } from '../platform/context.ts';
import { HomeportError, unavailable } from '../platform/errors.shared.ts';
import { idsFrom, lookUp, obtainByIds } from './catalogue/look-up.ts';
import { findHeld } from './catalogue/obtain.ts';
import type { Found } from './catalogue/search.ts';
import { readerOf } from './catalogue/texts.ts';
import { mediaLinker } from './media/addresses.ts';
import { defaultLanguage, metadata } from './service.ts';

declare module '../platform/database/tables.ts' {
  interface Tables {
    /** A poster's main colour as `R G B`, which a member's browser has measured. */
    workTints: { workId: number; tint: string };
  }
}

type Kind = 'film' | 'series';

interface WorkName {
  kind: Kind;
  source: string;
  id: string;
}

async function cardOf(ctx: Context, kind: Kind, { id = 0, document: work }: Found) {
  const read = readerOf(work, [ctx.settings.get(defaultLanguage)]);
  const stored = await ctx.db
    .selectFrom('workTints')
    .select('tint')
    .where('workId', '=', id)
    .executeTakeFirst();
  return {
    kind,
    title: read(work, 'title') ?? work.title,
    year: work.year ?? null,
    overview: read(work, 'overview') ?? null,
    genres: work.genres ?? [],
    poster: mediaLinker(ctx)(work.poster) ?? null,
    tint: stored?.tint ?? null,
    filmdbid: work.ids.filmdb ?? null,
    seriesdbid: work.ids.seriesdb ?? null,
    titledbid: work.ids.titledb ?? null,
  };
}

const isShown = ({ isEnabled, document }: Found) => isEnabled && !document.isAdult;

async function whileServed<Result>(ctx: Context, ask: () => Promise<Result>): Promise<Result> {
  if (!ctx.settings.get(metadata.enabled))
    throw unavailable('surface_disabled', 'The metadata server is switched off.');
  return ask().catch((error: unknown) => {
    // Which source failed, and where it is, is for admins.
    if (!(error instanceof HomeportError) || error.status !== 502) throw error;
    throw unavailable('sources_down', 'No metadata source can answer at the moment.');
  });
}

/** What the catalogue offers to the other services. */
export const workLookup = {
  search: (ctx: Context, kind: Kind, term: { text: string; year?: number }) =>
    whileServed(ctx, async () => {
      const found = (await lookUp(ctx, kind, term)).filter(isShown);
      return Promise.all(found.map((work) => cardOf(ctx, kind, work)));
    }),

  find: (ctx: Context, { kind, source, id }: WorkName, mayFetch: boolean) =>
    whileServed(ctx, async () => {
      const held = await (mayFetch ? obtainByIds : findHeld)(ctx, kind, idsFrom(source, id) ?? {});
      return held && isShown(held) ? cardOf(ctx, kind, held) : undefined;
    }),

  /** The first that is given stays. */
  async setTint(ctx: Context, { kind, source, id }: WorkName, tint: string): Promise<void> {
    const held = await findHeld(ctx, kind, idsFrom(source, id) ?? {});
    if (held)
      await ctx.db.insertInto('workTints').values({ workId: held.id, tint }).orIgnore().execute();
  },
};
