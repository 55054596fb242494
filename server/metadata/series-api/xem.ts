import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { readJsonAnswer } from '../../platform/outbound/json.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import { requestOutside } from '../../platform/outbound/request.ts';
import { MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import { keptCopy } from '../sources/relay.ts';
import { seriesApi } from '../sources/series-api.ts';
import { anyObject, having, thoseShaped } from '../sources/wire.ts';

export const XEM_URL = 'https://thexem.info';

const NAMES_PATH = '/map/allNames';

/** By TVDB id, a list of `{title: season}`. */
const allNames = having({ data: z.record(z.string(), thoseShaped(anyObject)) });

async function fetchTitles(ctx: Context, base: string): Promise<string[]> {
  if (!ctx.settings.get(seriesApi.enabled)) throw new OutboundError('The source is switched off.');
  const url = `${base}${NAMES_PATH}?origin=tvdb&seasonNumbers=true`;
  const request = { policy: () => ownersChoice, timeoutMs: 20 * SECOND_MS, maxBytes: 8 * MB_BYTES };
  const { data } = await requestOutside(ctx, url, request, (answer) =>
    readJsonAnswer('XEM', answer, allNames),
  );
  return Object.values(data).flatMap((names) => names.flatMap((name) => Object.keys(name)));
}

/** The titles that Sonarr maps by XEM's list, which it reads for itself. None, if XEM has never answered. */
export async function titlesAtXem(ctx: Context, base: string): Promise<string[]> {
  try {
    return await keptCopy(ctx, NAMES_PATH, z.array(z.string()), () => fetchTitles(ctx, base));
  } catch (error) {
    if (error instanceof OutboundError) return [];
    throw error;
  }
}
