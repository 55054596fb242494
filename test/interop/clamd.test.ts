import { randomBytes } from 'node:crypto';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MB_BYTES } from '../../server/platform/units.shared.ts';
import { marked, startClamd } from '../support/clamd.ts';
import { ok, outcome } from '../support/client.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { freePort } from '../support/processes.ts';
import { REPO, upload, versionsSeenBy } from '../support/repository.ts';

const SCANNING = '/api/v1/admin/scanning';
const signatures = ['Test.Mark.UNOFFICIAL'];

const configure = (admin, clamd, settings = { 'scanning.onUpload': true }) =>
  ok(admin.put('/api/admin/settings', { 'scanning.clamd': clamd, ...settings }));

describeNeeding([program('clamd')], 'a real clamd', () => {
  test('is found, passes a clean APK, and has a marked one quarantined', async () => {
    const socket = await startClamd();
    const { admin, audit, files } = await startSetUp({ env: { CLAMD_SEARCH: socket } });
    const found = await ok(admin.get(`${SCANNING}/scanner`));
    expect(found).toMatchObject({
      address: socket,
      is_set: false,
      version: expect.stringMatching(/^ClamAV/),
    });
    await configure(admin, found.address);

    expect(await ok(upload(admin))).toMatchObject({
      status: 'published',
      malware: { status: 'clean', triggered_by: 'admin' },
    });
    expect(await outcome(upload(admin, { versionCode: 2, ...marked }))).toBe(
      '422 malware_detected',
    );
    expect(await audit('malware.positive')).toMatchObject([{ detail: { signatures } }]);
    const quarantined = () => files().filter((path) => path.includes('quarantine/'));
    expect(quarantined()).toHaveLength(1);

    const { items } = await ok(admin.get(`${SCANNING}/quarantine`));
    expect(items).toMatchObject([{ version_code: 2, signatures }]);
    await ok(admin.delete(`${SCANNING}/quarantine/${items[0].id}`));
    expect(quarantined()).toEqual([]);
  });

  test('takes an APK out of the index at the daily scan, until a scan finds it clean', async () => {
    const { admin, anonymous, runJobs, audit, dataDir } = await startSetUp();
    await ok(upload(admin));
    const { id } = await ok(upload(admin, { versionCode: 2, ...marked }));
    expect((await ok(admin.get('/api/v1/admin/apps?unscanned=1'))).total).toBe(1);
    await configure(admin, await startClamd(), { 'scanning.daily': true });
    await runJobs(DAY_MS);
    expect(await versionsSeenBy(anonymous)).toHaveLength(1);
    expect((await ok(admin.get(SCANNING))).verdicts).toMatchObject({ clean: 1, infected: 1 });
    expect((await ok(admin.get('/api/v1/admin/apps?unscanned=1'))).total).toBe(0);

    async function publishAfterScanBy(clamd) {
      await configure(admin, clamd);
      await ok(admin.post(`/api/v1/apks/${id}/scan`));
      await runJobs();
      return outcome(admin.post(`/api/v1/admin/apks/${id}/publish`));
    }
    expect(await publishAfterScanBy(join(dataDir, 'gone'))).toBe('409 apk_infected');
    expect(await publishAfterScanBy(await startClamd({ knowsMark: false }))).toBe('200');
    expect(await audit('malware.cleared')).toHaveLength(1);
  });

  test('leaves no way to an APK that it finds infected later', async () => {
    const { admin, anonymous, runJobs } = await startSetUp();
    await ok(upload(admin));
    const { id, url } = await ok(
      upload(admin, { versionCode: 2, versionName: 'tainted', ...marked }),
    );
    const mint = () => admin.post(`/api/v1/apks/${id}/download-url`);
    const link = await ok(mint());
    await configure(admin, await startClamd(), {});
    await ok(admin.post(`/api/v1/apks/${id}/scan`));
    await runJobs();

    expect(await outcome(anonymous.get(url))).toBe('404 file_not_found');
    expect(await outcome(anonymous.get(link.path))).toBe('409 apk_infected');
    expect(await outcome(mint())).toBe('409 apk_infected');
    for (const path of [
      `${REPO}/index.xml`,
      '/api/v1/feed/updates',
      '/api/v1/apps/1/metadata.yml',
    ]) {
      const text = String((await admin.get(path)).bytes);
      expect([text.includes('org.example.app'), text.includes('tainted')]).toEqual([true, false]);
    }
  });

  test('that goes down is shown as trouble, and admins hear once of each outage', async () => {
    const socket = await startClamd();
    const { admin, runJobs, audit } = await startSetUp();
    await runJobs();
    async function anHourLater() {
      await runJobs(HOUR_MS);
      const { items } = await ok(admin.get('/api/v1/admin/services'));
      const { state } = items.find(({ id }) => id === 'apprepo');
      return [state, (await audit('malware.scanner_down')).length];
    }
    await configure(admin, `${socket}.moved`, {});
    expect(await anHourLater()).toEqual(['on', 0]);
    await configure(admin, `${socket}.moved`);
    expect(await anHourLater()).toEqual(['trouble', 1]);
    expect(await anHourLater()).toEqual(['trouble', 1]);
    expect(JSON.stringify(await ok(admin.get('/api/me/notifications')))).toMatch(
      /no such socket\. New APKs wait for review/,
    );
    renameSync(socket, `${socket}.moved`);
    expect(await anHourLater()).toEqual(['on', 1]);
    renameSync(`${socket}.moved`, socket);
    expect(await anHourLater()).toEqual(['trouble', 2]);
  });

  test('answers over TCP too', async () => {
    const { port } = await freePort();
    await startClamd({ config: ['TCPAddr 127.0.0.1', `TCPSocket ${port}`] });
    const { admin } = await startSetUp();
    await configure(admin, `tcp://127.0.0.1:${port}`);
    expect(await outcome(upload(admin, marked))).toBe('422 malware_detected');
  });

  test.each([
    ['past its stream limit', ['StreamMaxLength 1M'], 25, /too large|StreamMaxLength/],
    ['past its file limit', ['MaxFileSize 1M', 'AlertExceedsMax yes'], 25, /too large/],
    ['past a limit that it keeps silent about', ['MaxFileSize 1M'], 1, /too large/],
    ['while it is down', undefined, 25, /no such socket/],
  ])('never makes an APK clean %s', async (_when, config, maxFileMb, words) => {
    const { admin, dataDir } = await startSetUp();
    const clamd = config ? await startClamd({ config }) : join(dataDir, 'gone');
    await configure(admin, clamd, { 'scanning.onUpload': true, 'scanning.maxFileMb': maxFileMb });
    const extraFiles = { ...marked.extraFiles, 'assets/large': randomBytes(3 * MB_BYTES) };
    expect(await ok(upload(admin, { extraFiles }))).toMatchObject({
      status: 'pending',
      malware: { status: 'error', problem: expect.stringMatching(words) },
    });
  });
});
