import { z } from 'zod';
import type { Actor } from '../platform/actor.ts';
import type { Context } from '../platform/context.ts';
import { transact } from '../platform/database/transaction.ts';
import { conflict } from '../platform/errors.shared.ts';
import { defineEvent, emit, on } from '../platform/events.ts';
import { adminOnly } from '../platform/http/access.ts';
import { noContent, route } from '../platform/http/route.ts';
import { defineModule } from '../platform/module.ts';
import { hashToken, randomToken } from '../platform/secrets.ts';
import { settingChanged } from '../platform/settings/settings.ts';
import { fixedToken, metricsDoorOf } from './door.ts';
import { countRequests } from './requests.ts';
import { metricsPath, metricsSettings, TOKEN_VARIABLE, tokenHash } from './settings.ts';

const PATH = '/api/v1/admin/metrics';

const tokenChanged = defineEvent<{ required: boolean }>('metrics.token_changed');

function setToken(ctx: Context, actor: Actor, token: string | null): Promise<void> {
  if (fixedToken(ctx)) {
    throw conflict('setting_fixed', `The token is fixed by the variable ${TOKEN_VARIABLE}.`);
  }
  return transact(ctx, async (tx) => {
    await tx.settings.store(tx, tokenHash, token && hashToken(token));
    await emit(
      tx,
      tokenChanged(
        actor,
        { type: 'system', id: 'metrics', name: 'Metrics' },
        { required: token !== null },
      ),
    );
  });
}

const status = route({
  method: 'GET',
  path: PATH,
  summary: 'See where metrics are served, and whether they need a token',
  access: adminOnly,
  response: z.object({
    port: z.int().nullable().describe('Null while nothing listens.'),
    path: z.string(),
    problem: z.string().nullable(),
    token: z.enum(['none', 'set', 'fixed']),
  }),
  handle({ ctx }) {
    const { port = null, problem } = metricsDoorOf(ctx);
    const stored = ctx.settings.get(tokenHash) ? ('set' as const) : ('none' as const);
    return {
      port,
      problem,
      path: ctx.settings.get(metricsPath),
      token: fixedToken(ctx) ? ('fixed' as const) : stored,
    };
  },
});

const makeToken = route({
  method: 'POST',
  path: `${PATH}/token`,
  summary: 'Make the token that scrapes must carry. It is shown only now',
  access: adminOnly,
  response: z.object({ token: z.string() }),
  async handle({ ctx, actor }) {
    const token = randomToken();
    await setToken(ctx, actor, token);
    return { token };
  },
});

const removeToken = route({
  method: 'DELETE',
  path: `${PATH}/token`,
  summary: 'Let scrapes in without a token',
  access: adminOnly,
  response: noContent,
  handle: ({ ctx, actor }) => setToken(ctx, actor, null),
});

const follow = (ctx: Context) => metricsDoorOf(ctx).follow(ctx);

export const metricsModule = defineModule({
  name: 'Metrics',
  routes: [status, makeToken, removeToken],
  observer: countRequests,
  settings: metricsSettings,
  subscribers: [on(settingChanged, (tx) => tx.afterCommit(follow))],
  start: follow,
  stop: (ctx) => metricsDoorOf(ctx).close(ctx),
});
