import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context, Premises } from '../../platform/context.ts';
import { HomeportError, messageOf } from '../../platform/errors.shared.ts';
import { syncFolder } from '../../platform/files/durable.shared.ts';
import { explainStartFailure } from '../../platform/start-failure.ts';
import { moveThoseThere } from '../data-folder.ts';
import { entryNames } from '../manifest.shared.ts';
import { advance, closeJournal, type Journal, readJournal } from './journal.ts';
import { DATABASE_NAME, setAsideDir, stagedDir } from './places.ts';
import { prepare } from './prepare.ts';
import { recordFailedRestore, settle } from './settle.ts';
import { discardStaleRestores } from './staged.ts';

/** Starts that ended without a word, before the data itself is blamed. */
const MAX_TRIALS = 3;

/** Reasons for not starting that the old data would meet as well. */
const NOT_THE_DATA = ['port_taken', 'port_not_allowed', 'address_not_ours', 'bad_variable'];

/** Opens the data folder as it is, and calls `beforeStart` once the database can be used. */
type Start<Run> = (beforeStart?: (ctx: Context) => Promise<void>) => Promise<Run>;

/** Starts on the restored data if a restore is confirmed, and on the old if that will not start. */
export async function startRestoring<Run extends object>(premises: Premises, start: Start<Run>) {
  const journal = await readJournal(premises.config);
  const run = journal && !journal.failure ? await tryRestored(premises, journal, start) : undefined;
  if (journal?.failure) await goBack(premises, journal);
  if (journal) await closeJournal(premises.config);
  await discardStaleRestores(premises);
  return run ?? (journal ? startAfterUndoing(premises, journal, start) : start());
}

/** The reason is kept in the old data, so if that does not start either, the error has to give it. */
async function startAfterUndoing<Run>({ config }: Premises, journal: Journal, start: Start<Run>) {
  try {
    return await start((ctx) => recordFailedRestore(ctx, journal));
  } catch (cause) {
    const error = explainStartFailure(cause, config.dataDir);
    const message = `${messageOf(error)} The last restore was undone, because: ${journal.failure ?? ''}`;
    throw error instanceof HomeportError
      ? new HomeportError(error.status, error.code, message, { cause })
      : new Error(message, { cause });
  }
}

async function tryRestored<Run>(premises: Premises, journal: Journal, start: Start<Run>) {
  const { config } = premises;
  try {
    await goForward(premises, journal);
    return await start((ctx) => settle(ctx, journal));
  } catch (error) {
    if (error instanceof HomeportError && NOT_THE_DATA.includes(error.code)) {
      await advance(config, journal, { trials: 0 });
      throw error;
    }
    // Until the old data has left whole, whatever is in the data folder is the old.
    const hasOldDataLeft = journal.phase === 'arriving' || journal.phase === 'on trial';
    const failure = messageOf(error) || 'It did not start.';
    await advance(config, journal, { phase: hasOldDataLeft ? 'undoing' : 'returning', failure });
    return undefined;
  }
}

async function goForward(premises: Premises, journal: Journal): Promise<void> {
  const { config } = premises;
  const staged = stagedDir(config, journal.id);
  if (journal.phase === 'confirmed') {
    await advance(config, journal, { swapped: await prepare(premises, journal), phase: 'leaving' });
  }
  if (journal.phase === 'leaving') {
    await moveThoseThere(config.dataDir, setAsideDir(config, journal.asideName), journal.swapped);
    await advance(config, journal, { phase: 'arriving' });
  }
  if (journal.phase === 'arriving') {
    await moveThoseThere(join(staged, entryNames.dataFolder), config.dataDir, journal.swapped);
    await moveThoseThere(staged, config.dataDir, [DATABASE_NAME]);
  }
  if (journal.trials >= MAX_TRIALS) throw new Error('Homeport kept ending as it started on it.');
  await advance(config, journal, { phase: 'on trial', trials: journal.trials + 1 });
}

async function goBack({ config }: Premises, journal: Journal): Promise<void> {
  if (journal.phase === 'undoing') {
    for (const path of journal.swapped) await rm(join(config.dataDir, path), { force: true });
    await syncFolder(config.dataDir);
    await advance(config, journal, { phase: 'returning' });
  }
  await moveThoseThere(setAsideDir(config, journal.asideName), config.dataDir, journal.swapped);
}
