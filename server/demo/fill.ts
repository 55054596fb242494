import { DAY_MS, HOUR_MS } from '../platform/units.shared.ts';
import { apps, downloadApps, publishApp, submitForReview } from './content/apps.ts';
import { discuss, fileRequests, openCommunity, reactToTorrents } from './content/community.ts';
import { Swarms } from './content/swarms.ts';
import { releases, submitTorrents, uploadTorrent } from './content/torrents.ts';
import { connectManagers, importWorks } from './content/works.ts';
import { makeDeveloperKey } from './developer-key.ts';
import type { Source } from './source.ts';
import { pass, type Stage } from './stage.ts';

export const HISTORY_DAYS = 8;

interface Surroundings {
  source: Source;
  backupFolder: string;
  passphrase: string;
}

/** Plays a week in the life of a household, through the routes that people and clients call. */
export async function fill(stage: Stage, { source, backupFolder, passphrase }: Surroundings) {
  const { admin } = stage.people;
  const [signer] = await Promise.all([
    makeDeveloperKey(stage.ctx),
    importWorks(stage, source),
    openCommunity(stage),
  ]);

  const swarms = new Swarms(stage);
  for (let day = 0; day < HISTORY_DAYS - 1; day += 1) {
    const app = apps[day];
    if (app) await publishApp(stage, app, signer);
    for (const release of releases.slice(2 * day, 2 * day + 2)) {
      swarms.add(await uploadTorrent(stage, release));
    }
    await swarms.announceAll();
    await discuss(stage, day);
    await pass(stage, HOUR_MS);
    await downloadApps(stage, day);
    await pass(stage, DAY_MS - HOUR_MS);
  }

  await fileRequests(stage, swarms.torrents);
  await swarms.announceAll();
  await pass(stage, 21 * HOUR_MS);
  await admin.call('POST /api/v1/admin/notifications', {
    body: { name: 'Sample webhook', kind: 'json', address: `${source.url}/webhook`, events: ['*'] },
  });
  await admin.call('PUT /api/v1/admin/backup/schedule', {
    body: { folder: backupFolder, passphrase },
  });
  await pass(stage, 0);
  await submitForReview(stage, signer);
  await submitTorrents(stage);
  await pass(stage, 2 * HOUR_MS);
  await reactToTorrents(stage, swarms.torrents);
  await swarms.announceAll();
  await swarms.cheat();
  await connectManagers(stage);
  await pass(stage, DAY_MS);
}
