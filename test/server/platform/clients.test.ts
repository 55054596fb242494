import { expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { makeApk } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { REPO, upload } from '../../support/repository.ts';
import { makeFilm, makeShow, startWithSources } from '../../support/sources.ts';
import { announce, startSwarm, startTracker } from '../../support/tracker.ts';

const clientsOf = async (member) => (await ok(member.get('/api/v1/me/clients'))).items;
const idsOf = async (member) => (await clientsOf(member)).map(({ id }) => id);
const calledOf = async (member) =>
  (await clientsOf(member)).filter(({ last_call_at }) => last_call_at).map(({ id }) => id);
const clientOf = async (member, id) => (await clientsOf(member)).find((each) => each.id === id);
const nowOn = (clock) => new Date(clock.now()).toISOString();

test('each account is offered the clients that it may use, of the services that are on', async () => {
  const { admin, addUser, configure } = await startSetUp();
  const mia = await addUser('mia');
  const forAll = ['fdroid', 'obtainium', 'torrent', 'torznab'];
  expect(await idsOf(admin)).toEqual([...forAll.toSpliced(2, 0, 'ci'), 'sonarr', 'radarr', 'plex']);
  expect(await idsOf(mia)).toEqual(forAll);
  expect(await idsOf(await addUser('uma', { isUploader: true }))).toContain('ci');
  const { app_id } = await ok(upload(admin));
  await ok(admin.post(`/api/v1/apps/${app_id}/maintainers`, { username: 'mia' }));
  expect(await idsOf(mia)).toContain('ci');

  await configure({ 'repo.enabled': false, 'torznab.enabled': false });
  expect(await idsOf(mia)).toEqual(['torrent']);
  await ok(admin.put('/api/v1/admin/serving', { paused: true }));
  expect(await idsOf(mia)).toEqual([]);
  expect(await idsOf(admin)).toContain('plex');
});

test('a call shows at once to its key’s holder, or to all without a key, and outlasts a restart', async () => {
  const { admin, anonymous, addMember, clock, runJobs, stop, dataDir } = await startTracker();
  const [mia, gone] = [await addMember('mia'), await addMember('gone')];
  const phone = anonymous.basic(mia.key).with({ 'user-agent': 'F-Droid 1.23' });
  expect(await outcome(anonymous.basic('fdr_wrong').get(`${REPO}/entry.jar`))).toMatch(/^401/);
  await anonymous.get('/api/torznab/api?t=caps&apikey=wrong');
  expect(await calledOf(mia)).toEqual([]);

  const first = nowOn(clock);
  await phone.get(`${REPO}/entry.jar`);
  await anonymous.get(`/api/torznab/api?t=caps&apikey=${mia.torznabKey}`);
  await anonymous.with({ 'user-agent': '<b>Buy now' }).get(`${REPO}/index.xml`);
  expect(await calledOf(mia)).toEqual(['fdroid', 'obtainium', 'torznab']);
  expect(await calledOf(admin)).toEqual(['obtainium']);
  expect((await clientOf(admin, 'obtainium')).program).toBeNull();

  await runJobs(MINUTE_MS);
  await phone.get(`${REPO}/index-v1.jar`);
  await anonymous.get(`/api/torznab/api?t=caps&apikey=${gone.torznabKey}`);
  await ok(admin.delete(`/api/v1/admin/users/${gone.id}`));
  const calls = { first_call_at: first, last_call_at: nowOn(clock), program: 'F-Droid' };
  expect(await clientOf(mia, 'fdroid')).toMatchObject(calls);
  await stop();
  const restarted = await startSetUp({ dataDir, clock });
  expect(await clientOf(restarted.anonymous.bearer(mia.key), 'fdroid')).toMatchObject(calls);
});

test('a build server has called once it has used a deploy token', async () => {
  const { admin, anonymous } = await startSetUp();
  const { app_id } = await ok(upload(admin));
  const { token } = await ok(admin.post(`/api/v1/apps/${app_id}/deploy-tokens`, { name: 'CI' }));
  expect(await calledOf(admin)).toEqual([]);
  const apk = await makeApk({ versionCode: 2 });
  await ok(anonymous.bearer(token).upload(`/api/v1/apks/upload/${app_id}`, apk));
  expect(await calledOf(admin)).toEqual(['ci']);
});

test('a torrent client has called once it announces, not once its file is fetched', async () => {
  const { maya, noor, hash, clock, runJobs } = await startSwarm();
  expect((await maya.get(`/api/torrents/${hash}/download`)).status).toBe(200);
  expect(await calledOf(maya)).toEqual([]);

  const first = nowOn(clock);
  await announce(maya, hash, { event: 'started' });
  clock.advance(30 * MINUTE_MS);
  await announce(maya, hash);
  const calls = { first_call_at: first, last_call_at: nowOn(clock) };
  expect(await clientOf(maya, 'torrent')).toMatchObject({ ...calls, program: 'qBittorrent' });
  expect(await calledOf(noor)).toEqual([]);
  await runJobs(10 * DAY_MS);
  expect(await clientOf(maya, 'torrent')).toMatchObject(calls);
});

test('Sonarr, Radarr and Plex each count once they are let in', async () => {
  const env = { APP_TRUSTED_PROXIES: '127.0.0.1' };
  const { admin, anonymous, putShow, putFilm } = await startWithSources({ env });
  putShow(makeShow(7));
  putFilm(makeFilm(8));
  const outsider = anonymous.with({ 'x-forwarded-for': '172.18.0.5' });
  expect(await outcome(outsider.get('/v1/tvdb/shows/en/7'))).toBe('403 address_not_allowed');
  await ok(anonymous.get('/v1/movie/8'));
  expect(await calledOf(admin)).toEqual(['radarr']);
  await ok(anonymous.get('/v1/tvdb/shows/en/7'));
  await ok(anonymous.get('/mediaserver'));
  expect(await calledOf(admin)).toEqual(['sonarr', 'radarr', 'plex']);
});
