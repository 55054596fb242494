import { cpSync, mkdtempSync } from 'node:fs';
import { join, relative } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { createApiKey } from '../../server/accounts/api-keys/api-keys.ts';
import {
  actorOf,
  createUser,
  memberRoles,
  requireUser,
} from '../../server/accounts/users/users.ts';
import { startHomeport } from '../../server/app.ts';
import { lanesIdle } from '../../server/notifications/outbox/lanes.ts';
import { systemActor } from '../../server/platform/actor.ts';
import { loadConfig } from '../../server/platform/config.ts';
import { transact } from '../../server/platform/database/transaction.ts';
import { tick } from '../../server/platform/jobs/module.ts';
import { awaitCurrentRuns } from '../../server/platform/jobs/runner.ts';
import { Workers } from '../../server/platform/workers.ts';
import { Client, ok } from './client.ts';
import { filesIn, scratchFolder } from './scratch.ts';
import { isolatedEnv } from './server-process.ts';

/** The password of `admin`, and of every account that `addUser` makes. */
export const PASSWORD = 'correct horse battery';

class TestClock {
  ms = Date.parse('2031-05-06T12:00:00Z');
  now = () => this.ms;
  advance(ms) {
    this.ms += ms;
  }
}

/** No test may reach the real sources, so to Homeport no name exists. */
const knowsNoNames = () => Promise.reject(Object.assign(new Error(), { code: 'ENOTFOUND' }));

// Starting a worker and making a signing key are slow, so each test process does both once.
const workers = new Workers(loadConfig({}).workerFile);
let template;

async function makeTemplate() {
  const dataDir = mkdtempSync(join(inject('runFolder'), 'template-'));
  const env = {
    ...isolatedEnv,
    HOMEPORT_DATA_DIR: dataDir,
    HOMEPORT_ADMIN_USERNAME: 'admin',
    HOMEPORT_ADMIN_PASSWORD: PASSWORD,
  };
  const { ctx, stop } = await startHomeport({
    env,
    workers,
    clock: new TestClock(),
    resolveHost: knowsNoNames,
  });
  const admin = await requireUser(ctx.db, 1);
  const adminKey = await keyFor(ctx, admin);
  await stop();
  return { dataDir, adminKey, password: { salt: admin.salt, verifier: admin.verifier } };
}

async function keyFor(ctx, user) {
  const spec = { name: 'tests', scope: 'account' };
  return (await transact(ctx, (tx) => createApiKey(tx, actorOf(user, null, null), spec))).key;
}

/** Stored and temporary files, relative to the data folder. */
export const storedFiles = (dataDir) =>
  filesIn(dataDir)
    .map((file) => relative(dataDir, file))
    .filter((path) => /^(files|tmp)\b/.test(path))
    .sort();

/** Starts Homeport in this process, on a folder as it is, until the test ends. */
export async function startOn(dataDir, { env = {}, clock = new TestClock(), ...options } = {}) {
  const homeport = await startHomeport({
    env: { ...isolatedEnv, HOMEPORT_DATA_DIR: dataDir, ...env },
    clock,
    workers,
    resolveHost: knowsNoNames,
    ...options,
  });
  const { ctx, stop, notices, failed } = homeport;
  onTestFinished(stop);
  return {
    ctx,
    /** The context now, which a restore replaces. */
    current: () => homeport.ctx,
    clock,
    dataDir,
    notices,
    failed,
    stop,
    url: ctx.door.localUrl,
    anonymous: new Client(ctx.door.localUrl),

    /** Moves the clock on, then waits for every job that is due. */
    async runJobs(afterMs = 0) {
      clock.advance(afterMs);
      await tick(homeport.ctx);
      while (await awaitCurrentRuns(homeport.ctx));
      await lanesIdle(homeport.ctx);
    },

    files: () => storedFiles(dataDir),
  };
}

/** A Homeport that is set up, with an empty repository and a clock that stands still. */
export async function startSetUp({ dataDir = undefined, ...options } = {}) {
  const { adminKey, password, ...source } = await (template ??= makeTemplate());
  const folder = dataDir ?? scratchFolder();
  if (!dataDir) cpSync(source.dataDir, folder, { recursive: true });

  const homeport = await startOn(folder, options);
  const { ctx, clock, anonymous } = homeport;
  const admin = anonymous.bearer(adminKey);
  return {
    ...homeport,
    admin,
    adminKey,

    /** Changes settings, by their keys. */
    configure: (settings) => ok(admin.put('/api/admin/settings', settings)),

    /** A new account, as a client that holds its API key. */
    async addUser(username, roles = {}) {
      const account = { username, ...password, ...memberRoles, ...roles };
      const user = await transact(ctx, (tx) => createUser(tx, systemActor, account));
      const key = await keyFor(ctx, user);
      return Object.assign(anonymous.bearer(key), { id: user.id, key });
    },

    async audit(action) {
      return (await admin.get(`/api/v1/admin/audit?action=${action}`)).body.items;
    },

    /** Stops, then starts again on the same data. */
    async restart(changes = {}) {
      await homeport.stop();
      return startSetUp({ ...options, clock, dataDir: folder, ...changes });
    },
  };
}
