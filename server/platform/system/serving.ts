import type { Request } from 'express';
import { z } from 'zod';
import { type Actor, isAdmin } from '../actor.ts';
import type { Context } from '../context.ts';
import type { Tx } from '../database/transaction.ts';
import { unavailable } from '../errors.shared.ts';
import { defineEvent, emit } from '../events.ts';
import { identify } from '../http/authenticate.ts';
import type { Route } from '../http/route.ts';
import type { Module, Service } from '../module.ts';
import { defineSetting } from '../settings/setting.ts';

/** Stored, so that a crash or a reboot does not undo what the owner asked for. */
export const servingPaused = defineSetting({
  key: 'serving.paused',
  schema: z.boolean(),
  fallback: false,
  ofThisMachine: true,
});

const paused = defineEvent('serving.paused');
const resumed = defineEvent('serving.resumed');
export const pauseEvents = [paused, resumed];

export async function setPaused(tx: Tx, actor: Actor, isPaused: boolean): Promise<void> {
  if (tx.settings.get(servingPaused) === isPaused) return;
  await tx.settings.store(tx, servingPaused, isPaused);
  const target = { type: 'system', id: 'serving', name: 'All services' };
  await emit(tx, (isPaused ? paused : resumed)(actor, target, {}));
}

/** The one place that decides whether a service answers its clients: only while it is `on`. */
export function switchOf(
  { settings }: Context,
  { enabled, suspended }: Service,
): 'on' | 'off' | 'paused' {
  if (!settings.get(enabled) || (suspended && settings.get(suspended))) return 'off';
  return settings.get(servingPaused) ? 'paused' : 'on';
}

export const isAnySuspended = ({ modules, settings }: Context) =>
  modules.some(({ service }) => service?.suspended && settings.get(service.suspended));

/** The features that a view across the services may show to this caller. */
export function modulesOpenTo(ctx: Context, actor: Actor): Module[] {
  return ctx.modules.filter(({ service }) => {
    if (!service) return true;
    const { membersOnly } = service;
    if (actor.userId === null && membersOnly && ctx.settings.get(membersOnly)) return false;
    const position = switchOf(ctx, service);
    return position === 'on' || (position === 'paused' && isAdmin(actor));
  });
}

export async function assertAnswering(ctx: Context, service: Service, route: Route, req: Request) {
  const position = switchOf(ctx, service);
  if (position === 'off') {
    throw unavailable('surface_disabled', `The ${service.title} is switched off.`);
  }
  if (position === 'paused' && !(await isAdminAtWork(ctx, route, req))) {
    throw unavailable('serving_paused', 'Homeport is paused for now. Try again later.');
  }
}

/** A phone may hold an admin's key, so a key counts only where no client calls. */
async function isAdminAtWork(ctx: Context, { access, path }: Route, req: Request) {
  const actor = await identify(ctx, req);
  if (actor?.kind !== 'user' || !actor.isAdmin) return false;
  return actor.sessionId !== null || (access.credential === 'required' && path.startsWith('/api/'));
}
