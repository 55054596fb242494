// The gauges that come from memory or the settings.

import { modeInForce, registrationModes } from '../accounts/registration/mode.ts';
import { secondFactorScope, secondFactorScopes } from '../accounts/second-factors/policy.ts';
import { type Context, inMemory } from '../platform/context.ts';
import { SECOND_MS } from '../platform/units.shared.ts';
import { countPeers } from '../tracker/announce/status.ts';
import { poolEnabled, poolStates, poolTarget, readPool } from '../tracker/freeleech/pool.ts';
import { activeEvents, multipliersAt } from '../tracker/freeleech/windows.ts';
import { peerCacheMs } from './settings.ts';

export interface Reading {
  help: string;
  label?: string;
  /** By the label's value. Without a label, there is one, under any key. */
  values: Record<string, number>;
}

const lastCount = inMemory((): { at: number; peers?: ReturnType<typeof countPeers> } => ({
  at: 0,
}));

function peersOf(ctx: Context) {
  const last = lastCount(ctx);
  const now = ctx.clock.now();
  if (last.peers && Math.abs(now - last.at) < ctx.settings.get(peerCacheMs)) return last.peers;
  last.at = now;
  return (last.peers = countPeers(ctx));
}

const plain = (help: string, value: number | boolean): Reading => ({
  help,
  values: { value: Number(value) },
});

const oneOf = (help: string, label: string, all: readonly string[], chosen: string): Reading => ({
  help,
  label,
  values: Object.fromEntries(all.map((value) => [value, Number(value === chosen)])),
});

export async function readLiveGauges(ctx: Context): Promise<Record<string, Reading>> {
  const { settings } = ctx;
  const { peers, seeders, leechers, memoryBytes } = peersOf(ctx);
  const [events, { download, upload }] = [activeEvents(ctx), multipliersAt(ctx)];
  const [pool, target] = [await readPool(ctx), settings.get(poolTarget)];
  const lastEnd = Math.max(0, ...events.map(({ endsAt }) => endsAt));
  return {
    peers_total: plain('Peers.', peers),
    seeders_total: plain('Seeders.', seeders),
    leechers_total: plain('Leechers.', leechers),
    redis_memory_bytes: plain('An estimate of the memory that the swarms take.', memoryBytes),
    require_2fa_scope: oneOf(
      'Who needs a second factor.',
      'scope',
      secondFactorScopes,
      settings.get(secondFactorScope),
    ),
    registration_state: oneOf(
      'Who can register.',
      'mode',
      registrationModes.options,
      modeInForce(ctx),
    ),

    bonus_event_active: plain('Whether an event is running.', events.length > 0),
    bonus_active_download_multiplier: plain('What a downloaded byte counts.', download),
    bonus_active_upload_multiplier: plain('What an uploaded byte counts.', upload),
    bonus_event_active_ends_at_seconds: plain(
      'When the running events end, or 0.',
      Math.floor(lastEnd / SECOND_MS),
    ),

    freeleech_pool_enabled: plain('Whether the pool is on.', settings.get(poolEnabled)),
    freeleech_pool_points_current: plain('Points in the pool.', pool.points),
    freeleech_pool_points_target: plain('Points at which it is full.', target),
    freeleech_pool_progress_ratio: plain(
      'How full it is, from 0 to 1.',
      Math.min(pool.points / target, 1),
    ),
    freeleech_pool_state: oneOf('The pool’s state.', 'state', poolStates, pool.state),
    freeleech_pool_contributors_total: plain('Members who gave to this round.', pool.shares.length),
  };
}
