import { type Context, inMemory } from '../platform/context.ts';
import type { BareRequest } from '../platform/network/first-packet.ts';

/** By how a path starts. The first that fits counts, and the last fits all. */
const surfaces = Object.entries({
  announce: ['/announce', '/scrape'],
  apprepo: ['/apprepo/', '/fdroid/'],
  mediaserver: ['/mediaserver'],
  film: ['/v1/movie', '/v1/search', '/v1/list'],
  series: ['/v1/', '/v2/'],
  torznab: ['/api/torznab'],
  api: ['/api/'],
  console: [''],
});

/** Since the start. */
export const requestCounts = inMemory(() => new Map(surfaces.map(([surface]) => [surface, 0])));

export function countRequests(ctx: Context) {
  const counts = requestCounts(ctx);
  return ({ url = '' }: BareRequest) => {
    const [surface = ''] =
      surfaces.find(([, starts]) => starts.some((start) => url.startsWith(start))) ?? [];
    counts.set(surface, (counts.get(surface) ?? 0) + 1);
  };
}
