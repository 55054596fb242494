import { startRestoring } from './backup/restore/swap.ts';
import { setupSteps } from './modules.ts';
import { type Grounds, openContext, type OpenOptions, takeDataFolder } from './open.ts';
import type { Context } from './platform/context.ts';
import { createHandlers } from './platform/http/handler.ts';
import { awaitCurrentRuns } from './platform/jobs/runner.ts';
import { mainPort, wantedBind } from './platform/network/settings.ts';
import { keepTicksQuick } from './platform/quick-ticks.ts';
import { setupComplete } from './platform/setup/setup-link.ts';
import { setUpUnattended } from './platform/setup/setup.ts';
import { explainStartFailure } from './platform/start-failure.ts';
import { version } from './platform/version.ts';

const SPARE_PORTS_AT_FIRST_RUN = 20;

interface StartOptions extends OpenOptions {
  /** Hears that Homeport is serving again after a restore, with a new `ctx`. */
  onRestart?: () => void;
}

export interface Homeport {
  /** Replaced by a restore, so read it anew for each use. */
  readonly ctx: Context;
  /** What an unattended setup has to tell its owner. */
  notices: string[];
  /** Resolves with the reason, if Homeport stops to restore and can start on neither data. */
  failed: Promise<unknown>;
  stop(): Promise<void>;
}

/** One life of the database and the features. The door and the data folder's lock outlast it. */
interface Run {
  ctx: Context;
  notices: string[];
  parts: AsyncDisposableStack;
}

export async function startHomeport(options: StartOptions): Promise<Homeport> {
  keepTicksQuick();
  const held = new AsyncDisposableStack();
  const failure = Promise.withResolvers<unknown>();
  let turn = Promise.resolve();
  let run: Run;

  const grounds = await takeDataFolder(options, held, (answered) => {
    grounds.door.hold();
    const again = async () => {
      await answered;
      grounds.door.hold();
      hangUp(run.ctx);
      await run.parts.disposeAsync();
      run = await serve(grounds);
      options.onRestart?.();
    };
    return (turn = turn.then(again).catch(failure.resolve));
  });
  try {
    run = await serve(grounds);
  } catch (error) {
    await held.disposeAsync();
    throw error;
  }

  return {
    get ctx() {
      return run.ctx;
    },
    notices: run.notices,
    failed: failure.promise,
    async stop() {
      await turn;
      if (held.disposed) return;
      hangUp(run.ctx);
      held.use(run.parts);
      held.defer(() => grounds.door.close());
      await held.disposeAsync();
    },
  };
}

function hangUp(ctx: Context): void {
  for (const module of ctx.modules) module.hangUp?.(ctx);
}

async function serve(grounds: Grounds): Promise<Run> {
  try {
    const run = await startRestoring(grounds, (beforeStart) => startRun(grounds, beforeStart));
    grounds.door.serve(createHandlers(run.ctx));
    grounds.log.info({ version, url: grounds.door.localUrl }, 'started');
    return run;
  } catch (error) {
    throw explainStartFailure(error, grounds.config.dataDir);
  }
}

/** Starts the parts in order. They stop in reverse, also when one of them fails to start. */
async function startRun(grounds: Grounds, beforeStart?: (ctx: Context) => Promise<void>) {
  await using parts = new AsyncDisposableStack();
  const ctx = await openContext(grounds, parts);
  await openDoor(ctx);
  await beforeStart?.(ctx);
  for (const { start, stop } of ctx.modules) {
    await start?.(ctx);
    if (stop) parts.defer(() => stop(ctx));
  }
  const notices = await setUpUnattended(ctx, setupSteps);
  if (notices.length > 0) await awaitCurrentRuns(ctx);
  return { ctx, notices, parts: parts.move() };
}

async function openDoor({ config, settings, door }: Context): Promise<void> {
  const bind = wantedBind(config, settings);
  if (door.isOpen) return door.moveTo(bind.host);
  const mayChoosePort = !settings.get(setupComplete) && !settings.isFixed(mainPort);
  await door.open(bind, mayChoosePort ? SPARE_PORTS_AT_FIRST_RUN : 0);
}
