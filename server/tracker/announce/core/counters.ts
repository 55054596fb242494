import type { Announce } from './messages.ts';
import type { Peer } from './swarm.ts';

/**
 * How an announce's counters relate to the peer's earlier ones.
 * - `baseline`: a run begins. Its totals are never credited, or starting over would mint upload.
 * - `progress`: whatever exceeds the peer's marks is new. So copies and late packets add nothing.
 * - `echo`: a copy, delayed past the `stopped` that followed it. It must not begin a run, or the
 *   copy of that `stopped` would be credited again.
 */
export type Reading = 'baseline' | 'progress' | 'echo';

export const countersText = ({ uploaded, downloaded }: Announce | Peer) =>
  `${uploaded}/${downloaded}`;

export function readCounters(peer: Peer | undefined, announce: Announce): Reading {
  const { event, uploaded, downloaded } = announce;
  if (!peer || event === 'started') return 'baseline';
  if (peer.state !== 'stopped' || event === 'stopped') return 'progress';

  // Transmission resumes a partial seed without `started`, and its counters are zero then.
  if (event === 'none' && uploaded + downloaded === 0) return 'baseline';
  const isCovered = uploaded <= peer.uploaded && downloaded <= peer.downloaded;
  const isEcho = event === 'completed' ? isCovered : countersText(announce) === peer.beforeStop;
  return isEcho ? 'echo' : 'baseline';
}
