import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { baseAddress } from '../../platform/http/schemas.ts';
import { defineSetting, type Setting } from '../../platform/settings/setting.ts';
import { baseOf } from '../catalogue/locales.ts';
import type { Draft, Ids } from '../catalogue/record.ts';
import { type Kind, type SourceName, sourceTitles } from '../catalogue/terms.shared.ts';
import { defaultLanguage } from '../service.ts';

/** The source says, in so many words, that there is no such work. */
export const MISSING = Symbol('missing');

export interface SearchTerm {
  text: string;
  year?: number;
}

/**
 * One outside service. Its functions throw a `SourceFailure` for anything but a whole answer, and
 * give nothing where the question is not for it: another kind of work, or none of its ids.
 */
export interface Source {
  name: Exclude<SourceName, 'manual'>;
  enabled: Setting<boolean>;
  baseUrl: Setting<string>;
  /** Where its pictures are, if it gives only their paths. */
  pictureUrl?: Setting<string>;
  /** The least time between two of its requests. */
  paceMs: number;
  /** Where its key is kept, if it needs one. */
  key?: Setting<{ origin: string; sealed: string } | null>;
  /** A series comes with all of its episodes. */
  fetch?(ctx: Context, kind: Kind, ids: Ids): Promise<Draft | typeof MISSING | undefined>;
  /** The TVDB id of the series that took the place of one that is now missing. */
  successorOf?(ctx: Context, seriesdb: number, lastSeenAt: number): Promise<number | undefined>;
  /** Best first, and without episodes. */
  search?(ctx: Context, kind: Kind, term: SearchTerm): Promise<Draft[] | undefined>;
  /** Shows that it answers, where a search cannot. */
  probe?(ctx: Context): Promise<boolean>;
}

/** Its message completes "The source …" or stands alone, and never holds a key. */
export class SourceFailure extends Error {
  override readonly name = 'SourceFailure';
}

/** The language to fetch texts in besides English. */
export function otherLanguageOf(ctx: Context): string | undefined {
  const tag = ctx.settings.get(defaultLanguage);
  return baseOf(tag) === 'en' ? undefined : tag;
}

export function sourceSettings(
  name: Source['name'],
  base: { url: string; variable: string },
  isOn = true,
) {
  return {
    name,
    enabled: defineSetting({
      key: `sources.${name}.enabled`,
      schema: z.boolean(),
      fallback: isOn,
      form: { input: 'switch', label: `Use ${sourceTitles[name]}` },
    }),
    baseUrl: defineSetting({
      key: `sources.${name}.url`,
      variable: base.variable,
      // With the edition doubled in each path, the source would call every work missing.
      schema: baseAddress.overwrite((address) => address.replace(/\/v[12]$/, '')).min(1),
      fallback: base.url,
      form: { input: 'text', label: `Address of ${sourceTitles[name]}` },
    }),
  };
}
