import { describe, expect, test } from 'vitest';
import { makeSigner } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import {
  fetchIndexV2,
  reindex,
  REPO,
  upload,
  uploadVersions,
  versionsSeenBy,
} from '../../support/repository.ts';

const decide = (admin, { id }, decision, body) =>
  admin.post(`/api/v1/admin/apks/${id}/${decision}`, body);
const moderate = (admin, rules) => admin.patch('/api/v1/admin/apps/1', rules);
const codesOf = async (client) =>
  (await ok(client.get('/api/v1/apps/1'))).apks.map(({ version_code }) => version_code);

async function startWithUploader() {
  const homeport = await startSetUp();
  return { ...homeport, dev: await homeport.addUser('dev', { isUploader: true }) };
}

describe('review', () => {
  test("an uploader's APK reaches nobody until an admin publishes it", async () => {
    const { admin, anonymous, dev, runJobs } = await startWithUploader();
    const apk = await ok(upload(dev));
    const download = () => outcome(anonymous.get(`${REPO}/${apk.file_name}`));
    expect(apk).toMatchObject({ status: 'pending', url: null, uploaded_by: 'dev' });
    expect(await download()).toBe('404 file_not_found');
    const { items } = await ok(admin.get('/api/v1/admin/apps?status=pending'));
    expect(items).toMatchObject([{ owner: { username: 'dev' }, pending: [{ id: apk.id }] }]);

    await ok(decide(admin, apk, 'publish'));
    await runJobs(60_000);
    expect([await download(), await versionsSeenBy(anonymous)]).toEqual(['200', ['1']]);
    expect(await outcome(decide(admin, apk, 'reject'))).toBe('409 apk_not_pending');
    await ok(upload(dev, { versionCode: 2 }));
    expect(await codesOf(anonymous)).toEqual([1]);
  });

  test('a rejected APK keeps its file, reason and version code until an admin deletes it', async () => {
    const { admin, dev, files } = await startWithUploader();
    const apk = await ok(upload(dev));
    await ok(decide(admin, apk, 'reject', { reason: 'A debug build.' }));
    expect((await ok(dev.get('/api/v1/apps/1'))).apks).toMatchObject([
      { status: 'rejected', reject_reason: 'A debug build.' },
    ]);
    expect(await outcome(decide(admin, apk, 'publish'))).toBe('409 apk_not_pending');
    expect(await outcome(upload(dev))).toBe('409 duplicate_version');
    expect(await outcome(dev.delete(`/api/v1/apks/${apk.id}`))).toBe('403 admin_only');
    expect(files()).toHaveLength(1);

    await ok(admin.delete(`/api/v1/apks/${apk.id}`));
    expect(files()).toEqual([]);
    expect(await outcome(upload(dev))).toBe('201');
  });

  test('an app that publishes automatically skips it', async () => {
    const { admin, dev } = await startWithUploader();
    await ok(upload(dev));
    await ok(moderate(admin, { auto_publish: true }));
    expect((await ok(upload(dev, { versionCode: 2 }))).status).toBe('published');
  });
});

describe('the signer', () => {
  const [oldKey, newKey] = [makeSigner(), makeSigner('other')];

  test('may change only with a lineage, after which the old key is refused', async () => {
    const { admin, anonymous, files } = await startSetUp();
    await ok(upload(admin));
    const second = { versionCode: 2, signer: newKey };
    const { status, body } = await upload(admin, second);
    expect([status, body.code, files().length]).toEqual([422, 'signer_mismatch', 1]);
    expect(body.message).toMatch(new RegExp(`${newKey.sha256}.*${oldKey.sha256}`));

    const { sha256 } = await ok(upload(admin, { ...second, rotatedFrom: oldKey }));
    await reindex(admin);
    const { versions } = (await fetchIndexV2(anonymous)).packages['org.example.app'];
    expect(versions[sha256].manifest.signer.sha256).toEqual([oldKey.sha256, newKey.sha256]);
    expect(await outcome(upload(admin, { versionCode: 3 }))).toBe('422 signer_mismatch');
  });

  test('is flagged before anything is published, and checked again on publishing', async () => {
    const { admin, dev } = await startWithUploader();
    const first = await ok(upload(dev));
    const second = await ok(upload(dev, { versionCode: 2, signer: newKey }));
    expect([first.signer_differs, second.signer_differs]).toEqual([false, true]);

    await ok(decide(admin, first, 'publish'));
    expect(await outcome(decide(admin, second, 'publish'))).toBe('422 signer_mismatch');
    expect((await ok(dev.get('/api/v1/apps/1'))).apks[0].status).toBe('pending');
  });

  test('stays pinned when every version is deleted, but not the app', async () => {
    const { admin } = await startSetUp();
    await ok(admin.delete(`/api/v1/apks/${(await ok(upload(admin))).id}`));
    expect(await outcome(upload(admin, { signer: newKey }))).toBe('422 signer_mismatch');
    await ok(admin.delete('/api/v1/apps/1'));
    expect(await outcome(upload(admin, { signer: newKey }))).toBe('201');
  });
});

test('APKs share a version code only if their ABIs do not overlap', async () => {
  const { admin } = await startSetUp();
  const arm = await ok(upload(admin, { abis: ['arm64-v8a'] }));
  const intel = await ok(upload(admin, { abis: ['x86', 'x86_64'] }));
  expect(arm.file_name).not.toBe(intel.file_name);
  for (const abis of [[], ['x86', 'riscv64']]) {
    expect(await outcome(upload(admin, { abis }))).toBe('409 duplicate_version');
  }
});

test('a beta that is promoted, and its notes, reach the index', async () => {
  const { admin, anonymous, runJobs } = await startSetUp();
  await ok(upload(admin));
  const { id, sha256 } = await ok(upload(admin, { versionCode: 2 }, { beta: true }));
  await reindex(admin);
  await ok(admin.patch(`/api/v1/apks/${id}`, { beta: false, release_notes: { de_de: 'Neu.' } }));
  await runJobs(60_000);
  expect(await versionsSeenBy(anonymous)).toEqual(['2', '1']);
  const { versions } = (await fetchIndexV2(anonymous)).packages['org.example.app'];
  expect(versions[sha256].whatsNew).toEqual({ 'de-DE': 'Neu.' });
});

test('the version that an admin suggests must be published, and is theirs to delete', async () => {
  const { admin, dev } = await startWithUploader();
  const [first, second] = await uploadVersions(dev, [1, 2]);
  const suggestFirst = () => outcome(moderate(admin, { suggested_version_code: 1 }));
  expect(await suggestFirst()).toBe('422 version_not_published');
  for (const apk of [first, second]) await ok(decide(admin, apk, 'publish'));
  expect(await suggestFirst()).toBe('200');

  expect(await outcome(dev.delete(`/api/v1/apks/${first.id}`))).toBe('403 admin_only');
  await ok(admin.delete(`/api/v1/apks/${first.id}`));
  expect(await ok(admin.get('/api/v1/apps/1'))).toMatchObject({
    suggested_version_code: 2,
    management: { suggested_version_override: null },
  });
});

describe('retention', () => {
  async function startKeeping(count) {
    const homeport = await startWithUploader();
    await homeport.configure({ 'repo.defaultRetention': count });
    return homeport;
  }

  test('takes the oldest out of the index and off the disk', async () => {
    const { admin, anonymous, files, audit } = await startKeeping(2);
    await uploadVersions(admin, [1, 2, 3], { icon: true });
    expect(await versionsSeenBy(anonymous)).toEqual(['3', '2']);
    expect(files()).toHaveLength(4);
    expect(await audit('apk.evicted')).toMatchObject([{ detail: { version_code: 1 } }]);
  });

  test('spares the suggested version, and an old one that was just uploaded', async () => {
    const { admin } = await startKeeping(1);
    await ok(upload(admin, { versionCode: 5 }));
    for (const versionCode of [6, 7]) await ok(upload(admin, { versionCode }, { beta: true }));
    expect(await codesOf(admin)).toEqual([7, 5]);
    await ok(upload(admin, { versionCode: 2 }));
    expect(await codesOf(admin)).toEqual([5, 2]);
  });

  test('counts neither what waits for review, nor each ABI', async () => {
    const { admin, dev } = await startKeeping(1);
    await ok(upload(dev, { versionCode: 1 }));
    await ok(upload(admin, { versionCode: 21, versionName: '2', abis: ['x86'] }));
    await ok(upload(admin, { versionCode: 22, versionName: '2', abis: ['arm64-v8a'] }));
    await ok(upload(dev, { versionCode: 30 }));
    expect(await codesOf(admin)).toEqual([30, 22, 21, 1]);
  });

  test("an app's own number can only tighten it", async () => {
    const { admin } = await startKeeping(5);
    await ok(upload(admin));
    const inEffect = [];
    for (const retention_override of [10, 0, 2, null]) {
      inEffect.push((await ok(moderate(admin, { retention_override }))).management.retention);
    }
    expect(inEffect).toEqual([5, 5, 2, 5]);
  });
});
