import { describe, expect, test } from 'vitest';
import { adminsTrouble } from '../../../server/notifications/destinations/events.ts';
import { modules } from '../../../server/modules.ts';
import { runNow } from '../../../server/platform/jobs/queue.ts';
import { DAY_MS, HOUR_MS } from '../../../server/platform/units.shared.ts';
import { backUp } from '../../support/backups.ts';
import { ok } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { inboxOf, startNotifying } from '../../support/notifications.ts';
import { signIn } from '../../support/passwords.ts';
import { uploadVersions } from '../../support/repository.ts';
import { addTorrent } from '../../support/tracker.ts';

const typesFor = async (client) => (await inboxOf(client)).map(({ type }) => type).reverse();

describe('people are told', () => {
  test('of an APK that waits, is published or is rejected', async () => {
    const { admin, addUser } = await startSetUp();
    const mara = await addUser('mara', { isUploader: true });
    const [first, second] = await uploadVersions(mara, [1, 2]);
    await ok(admin.post(`/api/v1/admin/apks/${first.id}/publish`));
    await ok(admin.post(`/api/v1/admin/apks/${second.id}/reject`, { reason: 'It crashes.' }));
    expect(await typesFor(admin)).toEqual(['apk_review_waiting', 'apk_review_waiting']);
    expect(await inboxOf(mara)).toMatchObject([
      { type: 'apk_rejected', text: 'It crashes.', link: '/my-apps/1' },
      { type: 'apk_published' },
    ]);
  });

  test('of a torrent that waits, its thread, its verdict, and a search that it matches', async () => {
    const { admin, addUser, runJobs } = await startSetUp();
    const [mara, noor] = [await addUser('mara'), await addUser('noor')];
    for (const search of ['harbour', 'desert']) {
      await ok(noor.post('/api/me/saved-searches', { name: search, filters: { search } }));
    }
    const hash = await addTorrent(mara, 'Harbour Lights');
    const reply = (client, body) =>
      ok(client.post(`/api/torrents/${hash}/moderation/messages`, { body }));
    await reply(admin, 'Which year?');
    await reply(mara, '1962.');
    await runJobs();
    expect(await inboxOf(noor)).toEqual([]);
    await ok(admin.post(`/api/mod/torrents/${hash}/approve`, {}));
    await runJobs();

    expect(await typesFor(admin)).toEqual(['torrent_review_waiting', 'moderation_reply']);
    expect(await inboxOf(mara)).toMatchObject([
      { type: 'torrent_moderated', title: 'Harbour Lights was approved', text: '' },
      { type: 'moderation_reply', text: 'Which year?' },
    ]);
    expect(await inboxOf(noor)).toMatchObject([
      { type: 'saved_search_matched', title: 'New for "harbour"', link: `/torrents/${hash}` },
    ]);
  });

  test('of a sign-in from a new device, but not of the first or a familiar one', async () => {
    const { anonymous, addUser } = await startSetUp();
    const mara = await addUser('mara');
    for (const agent of ['Firefox/1', 'Firefox/2', 'Chrome/1 Android']) {
      await signIn(anonymous.with({ 'user-agent': agent }), 'mara', PASSWORD);
    }
    expect(await inboxOf(mara)).toMatchObject([
      { type: 'new_sign_in', text: expect.stringContaining('Chrome on Android, from 127.0.0.1') },
    ]);
  });
});

describe('admins alone hear of trouble', () => {
  const titlesFor = async (client) => (await inboxOf(client)).map(({ title }) => title);

  test('of each kind that the form preselects', async () => {
    const { admin, addUser, happen } = await startNotifying();
    const moderator = await addUser('mo', { isModerator: true });
    const { trouble } = await ok(admin.get('/api/v1/admin/webhooks/events'));
    expect(trouble).toContain('job.failed');
    for (const action of trouble) await happen('Something', action);
    expect([await typesFor(admin), await typesFor(moderator)]).toEqual([
      adminsTrouble.map(() => 'trouble'),
      [],
    ]);
  });

  test('when a job has failed for good', async () => {
    const run = () => Promise.reject(new Error('The broom broke.'));
    const job = { name: 'chore', title: 'Do a chore', maxAttempts: 2, run };
    const { ctx, admin, runJobs } = await startSetUp({
      modules: [{ name: 'Chores', jobs: [job] }, ...modules],
    });
    await expect(runNow(ctx, job, {})).rejects.toThrow();
    expect(await inboxOf(admin)).toEqual([]);
    await runJobs(HOUR_MS);
    expect(await inboxOf(admin)).toMatchObject([
      { title: 'Job failed', text: 'Do a chore. The broom broke.', link: '/admin/jobs' },
    ]);
  });

  test('once each time that the disk runs low', async () => {
    const { admin, set, runJobs } = await startNotifying();
    for (const reserveMb of [1e9, 1e9, 0, 1e9]) {
      await set({ 'storage.reserveMb': reserveMb });
      await runJobs(HOUR_MS);
    }
    expect(await titlesFor(admin)).toEqual(['Disk space low', 'Disk space low']);
  });

  test('once when the last backup has grown old', async () => {
    const homeport = await startSetUp();
    await backUp(homeport);
    const counts = [];
    for (const days of [29, 2, 1]) {
      await homeport.runJobs(days * DAY_MS);
      counts.push((await homeport.audit('backup.overdue')).length);
    }
    expect(counts).toEqual([0, 1, 1]);
    expect(await titlesFor(homeport.admin)).toContain('Backup overdue');
  });
});

test('a new version is announced once, outages or not', async () => {
  const { receiver, set, runJobs, audit } = await startNotifying();
  await set({ 'updates.check': true, 'updates.repositoryUrl': receiver.url });
  const release = (tag_name) => ({ status: 200, body: JSON.stringify({ tag_name }) });
  for (const answer of [release('v90.0.0'), 500, release('v90.0.0'), release('v91.0.0')]) {
    receiver.answer = answer;
    await runJobs(DAY_MS);
  }
  expect(await audit('update.available')).toHaveLength(2);
  expect(await audit('job.failed')).toEqual([]);
});
