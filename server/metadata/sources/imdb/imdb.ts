import type { Context } from '../../../platform/context.ts';
import { OutboundError } from '../../../platform/outbound/connections.ts';
import { type OutboundAnswer, requestOutside } from '../../../platform/outbound/request.ts';
import { MB_BYTES, MINUTE_MS } from '../../../platform/units.shared.ts';
import { sourcePolicy } from '../loop-guard.ts';
import { type Source, SourceFailure, sourceSettings } from '../source.ts';

const GZIP_FIRST_BYTE = 0x1f;

/** Lends the answer that carries the ratings file, which is about 8 MB. */
export function requestRatings<Result>(
  ctx: Context,
  timeoutMs: number,
  use: (answer: OutboundAnswer) => Promise<Result>,
): Promise<Result> {
  const address = `${ctx.settings.get(imdb.baseUrl)}/title.ratings.tsv.gz`;
  const request = { policy: () => sourcePolicy, timeoutMs, maxBytes: 100 * MB_BYTES };
  return requestOutside(ctx, address, request, (answer) => {
    if (answer.status !== 200) throw new SourceFailure(`It answered with status ${answer.status}.`);
    return use(answer);
  }).catch((error: unknown) => {
    throw error instanceof OutboundError ? new SourceFailure(error.message) : error;
  });
}

/** It answers no question about one work. Its ratings come all at once, by `importRatings`. */
export const imdb: Source = {
  ...sourceSettings(
    'imdb',
    { url: 'https://datasets.imdbws.com', variable: 'APP_IMDB_URL' },
    false,
  ),
  paceMs: 0,
  probe: (ctx) =>
    requestRatings(ctx, MINUTE_MS / 3, async ({ content }) => {
      for await (const [first] of content) {
        if (first === GZIP_FIRST_BYTE) return true;
        break;
      }
      throw new SourceFailure('It sent something other than the ratings file.');
    }),
};
