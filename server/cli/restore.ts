import { resolve } from 'node:path';
import { componentList } from '../backup/backups.ts';
import { componentTitles } from '../backup/components.shared.ts';
import { confirmRestore } from '../backup/restore/journal.ts';
import { obstacleTo, previewOf } from '../backup/restore/preview.ts';
import { stageArchive } from '../backup/restore/stage.ts';
import { discardStaged } from '../backup/restore/staged.ts';
import type { Invocation } from '../command-line.js';
import { openPremises } from '../open.ts';
import { ownerActor } from '../platform/actor.ts';
import type { Environment } from '../platform/data-dir.shared.ts';
import { conflict } from '../platform/errors.shared.ts';
import { parseInput } from '../platform/http/validate.ts';
import { assertMayRestore, runCommand } from './reach.ts';
import { readSecret, requireConsent, showProgress } from './terminal.ts';

export async function restore(env: Environment, { argument = '', options }: Invocation) {
  const chosen = parseInput(componentList.optional(), options.components);
  const passphrase = await readSecret('passphrase', { file: options['passphrase-file'] });
  const premises = openPremises(env);
  const request = { file: resolve(argument), passphrase };
  const staged = await stageArchive(premises, request, showProgress()).finally(() =>
    premises.workers.close(),
  );
  try {
    const preview = previewOf(premises, staged, chosen);
    const obstacle = obstacleTo(staged, preview.chosen);
    if (obstacle) throw obstacle;
    const titles = preview.chosen.map((component) => componentTitles[component]);
    console.log(`From the backup of ${preview.created_at}: ${titles.join(', ')}.`);
    for (const warning of preview.warnings) console.log(`Warning: ${warning}`);
    if (preview.replaces_data && !options.yes) {
      const consequence = `This replaces data in ${premises.config.dataDir}, which is set aside until you delete it.`;
      await requireConsent(consequence, 'Nothing was restored.');
    }
    await assertMayRestore(premises.config);
    await confirmRestore(premises, ownerActor, staged.id, chosen);
  } catch (error) {
    await discardStaged(premises.config, staged.id);
    throw error;
  }

  const finish = () => runCommand(env, 'finishRestore', {});
  const report = (await finish()) ?? (await finish());
  if (report?.error) {
    throw conflict('restore_failed', `The data is as it was, because: ${report.error}`);
  }
  console.log('Restored. Everyone has to sign in again.');
  if (report?.former_address) {
    console.log(`Clients knew this Homeport as ${report.former_address}.`);
  }
  if (report?.revived_total) console.log('These work again; revoke any that should not:');
  for (const { kind, name } of report?.revived ?? []) console.log(`  ${kind}: ${name}`);
}
