import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import type { EarningRule, EarningRules, RuleKind, Tier } from './earning.shared.ts';

const MAX_TIERS = 20;

type NewTier = Omit<Tier, 'id'> & { id?: number };
type RuleChange = Partial<Omit<EarningRule, 'tiers'> & { tiers: NewTier[] }>;

const tiers = (firstId: number, ...pairs: [number, number][]) =>
  pairs.map(([threshold, multiplier], index) => ({ id: firstId + index, threshold, multiplier }));

const usualRules: EarningRules = {
  seeding: { enabled: true, points: 0.05, tiers: [] },
  seeding_age: { enabled: false, points: 0.05, tiers: tiers(1, [30, 1.5], [180, 2], [365, 3]) },
  seeding_rarity: { enabled: false, points: 0.05, tiers: tiers(4, [1, 3], [3, 2], [10, 1.5]) },
  first_seeder: { enabled: false, points: 25, tiers: [] },
  daily_login: { enabled: false, points: 5, tiers: [] },
};

/** A setting, because announces must read it from memory. */
export const earningRules = defineSetting({
  key: 'points.rules',
  schema: z.custom<EarningRules & { lastTierId: number }>(),
  fallback: { ...usualRules, lastTierId: 6 },
});

const presets = { time: 'seeding', age: 'seeding_age', rarity: 'seeding_rarity' } as const;

const earningChanged = defineEvent<Partial<EarningRule>>('points.rule_changed');

const titles: Record<RuleKind, string> = {
  seeding: 'Time seeding',
  seeding_age: 'Seeding old torrents',
  seeding_rarity: 'Seeding rare torrents',
  first_seeder: 'First seeder',
  daily_login: 'Daily visit',
};

/** Changes any number of rules as one. Gives the rules as they then are. */
export async function changeRules(
  tx: Tx,
  actor: Actor,
  changes: Partial<Record<RuleKind, RuleChange>>,
) {
  const rules = { ...tx.settings.get(earningRules) };
  for (const [kind, change] of Object.entries(changes) as [RuleKind, RuleChange][]) {
    const {
      enabled = rules[kind].enabled,
      points = rules[kind].points,
      tiers = rules[kind].tiers,
    } = change;
    if (tiers.length > MAX_TIERS) {
      throw conflict('too_many_tiers', `A rule can have ${MAX_TIERS} tiers.`);
    }
    if (new Set(tiers.map(({ threshold }) => threshold)).size < tiers.length) {
      throw conflict('tier_exists', 'Two tiers of a rule cannot have the same threshold.');
    }
    const numbered = tiers
      .map((tier) => ({ ...tier, id: tier.id ?? (rules.lastTierId += 1) }))
      .sort((a, b) => a.threshold - b.threshold);
    rules[kind] = { enabled, points, tiers: numbered };
    await emit(
      tx,
      earningChanged(actor, { type: 'bonus_rule', id: kind, name: titles[kind] }, rules[kind]),
    );
  }
  await tx.settings.store(tx, earningRules, rules);
  return rules;
}

/** Makes one way of paying for seeding the only one, at its usual figures. */
export function applyPreset(tx: Tx, actor: Actor, preset: keyof typeof presets) {
  const chosen = presets[preset];
  const off = Object.fromEntries(Object.values(presets).map((kind) => [kind, { enabled: false }]));
  return changeRules(tx, actor, { ...off, [chosen]: { ...usualRules[chosen], enabled: true } });
}

/** The rule's tier with this id, and its others. */
export function pickTier({ settings }: Tx, kind: RuleKind, id: number): [Tier, Tier[]] {
  const { tiers } = settings.get(earningRules)[kind];
  const tier = tiers.find((each) => each.id === id);
  if (!tier) throw notFound('tier_not_found', 'There is no such tier.');
  return [tier, tiers.filter((each) => each !== tier)];
}
