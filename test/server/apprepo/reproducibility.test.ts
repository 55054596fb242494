import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { exceptLocally } from '../../support/forges.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';
import { failWith, startRemote } from '../../support/sources.ts';

const PATH = '/api/v1/apks/1/reproducibility';
const REPORT = '/org.example.app_1.apk.json';
const OTHER = 'ab'.repeat(32);

async function start() {
  const [homeport, remote] = [await startSetUp(), await startRemote()];
  await exceptLocally(homeport.admin, remote.url);
  const { sha256 } = await ok(upload(homeport.admin));
  const verify = (client = homeport.admin) =>
    client.post(`${PATH}/verify-from-url`, { url: `${remote.url}/` });
  return { ...homeport, remote, sha256, verify };
}

test('a published document decides, and a failed run is never verified', async () => {
  const { remote, sha256, verify, audit } = await start();
  const run = (verified) => ({ local: { sha256: OTHER }, remote: { sha256 }, verified });
  for (const [document, status] of [
    [{ 900.5: run(false), 1000.5: run(true) }, 'verified'],
    [{ 1000.5: run(false), 900.5: run(true) }, 'failed'],
    [Buffer.from(`\uFEFF${JSON.stringify(run(false))}`), 'failed'],
    [Buffer.from(`${OTHER}  other.apk`), 'failed'],
    [Buffer.from(`${OTHER}  other.apk\r\n${sha256.toUpperCase()}  app.apk`), 'verified'],
  ]) {
    remote.answers.set(REPORT, document);
    expect((await ok(verify())).reproducibility.status).toBe(status);
  }
  expect((await audit('apk.reproducibility_updated'))[0].detail).toEqual({
    status: 'verified',
    reference_hash: sha256,
    reference_url: remote.url + REPORT,
  });
});

test("redirects, pages without a hash, and a member's local address change nothing", async () => {
  const { admin, addUser, remote, sha256, verify } = await start();
  remote.answers.set('/moved', Buffer.from(sha256));
  remote.answers.set(REPORT, failWith(302, '', { Location: '/moved' }));
  expect(await outcome(verify())).toBe('422 report_unavailable');
  remote.answers.set(REPORT, Buffer.from('<html>'));
  expect(await outcome(verify())).toBe('422 report_without_hash');

  const maintainer = await addUser('maintainer');
  await ok(admin.post('/api/v1/apps/1/maintainers', { username: 'maintainer' }));
  expect(await outcome(verify(maintainer))).toBe('422 report_unavailable');
  expect(remote.calls).toEqual([REPORT, REPORT]);
});

test('it is recorded by hand, and the switch hides it without losing it', async () => {
  const { admin, anonymous, sha256, verify, configure } = await start();
  const shown = async () => (await ok(anonymous.get('/api/v1/apps/1'))).apks[0].reproducibility;
  const turn = (on) => configure({ 'repo.reproducibleBuilds': on });
  expect(await outcome(admin.post(PATH, { status: 'verified', reference_hash: OTHER }))).toBe(
    '422 hash_differs',
  );
  await ok(
    admin.post(PATH, { reference_hash: ` ${sha256.toUpperCase()} `, notes: 'Built twice.' }),
  );

  await turn(false);
  expect(await shown()).toBeNull();
  expect(await outcome(admin.post(PATH, { status: 'failed' }))).toBe('403 feature_disabled');
  expect(await outcome(verify())).toBe('403 feature_disabled');
  await turn(true);
  expect(await shown()).toMatchObject({
    status: 'verified',
    reference_hash: sha256,
    notes: 'Built twice.',
  });
});
