import { hash, randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { writeZip } from '../../../server/demo/apk-writer/zip.ts';
import { GB_BYTES, MB_BYTES } from '../../../server/platform/units.shared.ts';
import { makeApk, makeSigner } from '../../support/apks/make-apk.ts';
import { withByteFlipped } from '../../support/apks/mutations.ts';
import { encode, ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { reindex, REPO, upload, versionsSeenBy } from '../../support/repository.ts';

const UPLOAD = '/api/v1/apks/upload';

async function expectNothingStored({ ctx, admin, files, audit }) {
  expect(files()).toEqual([]);
  expect(await ctx.db.selectFrom('files').selectAll().execute()).toEqual([]);
  expect((await ok(admin.get('/api/v1/apps'))).items).toEqual([]);
  expect(await audit('apk.')).toEqual([]);
}

function formOf(parts) {
  const form = new FormData();
  for (const [name, value] of parts) {
    form.append(name, typeof value === 'string' ? value : new Blob([value]));
  }
  return form;
}

/** An upload whose body the test sends by itself. */
function openUpload(client, headers) {
  const sending = request(client.baseUrl + UPLOAD, {
    method: 'POST',
    headers: { ...client.headers, ...headers },
    agent: false,
  });
  return sending.on('error', () => {});
}

describe('a sound APK', () => {
  test('makes its app, and is served byte for byte under a name of ours', async () => {
    const { admin, anonymous } = await startSetUp();
    const apk = await makeApk({ label: 'Notes', versionCode: 7, icon: true, abis: ['x86'] });
    const { status, body } = await admin.upload(UPLOAD, apk);
    expect(status).toBe(201);
    expect(body).toMatchObject({
      status: 'published',
      version_code: 7,
      native_code: ['x86'],
      sha256: hash('sha256', apk),
      signer_sha256: makeSigner().sha256,
      url: `${REPO}/org.example.app_7.apk`,
    });
    expect((await anonymous.get(body.url)).bytes.equals(apk)).toBe(true);
    expect(await ok(anonymous.get('/api/v1/apps/org.example.app'))).toMatchObject({
      title: 'Notes',
      icon_url: expect.stringMatching(/\.png$/),
    });
  });

  test.each([
    ['no label', { label: null }, 'org.example.app'],
    ['a label of several lines', { label: ' Two\r\nlines ' }, 'Two lines'],
    ['a long label', { label: `${'a'.repeat(49)}🙂 and more` }, 'a'.repeat(49)],
  ])('with %s gets a title', async (_, apk, title) => {
    const { admin } = await startSetUp();
    const { app_id } = await ok(upload(admin, apk));
    expect((await ok(admin.get(`/api/v1/apps/${app_id}`))).title).toBe(title);
  });

  test('with a broken resource table loses only its label and icon', async () => {
    const { admin, anonymous } = await startSetUp();
    const extraFiles = { 'resources.arsc': Buffer.from('not a table') };
    const { app_id, label } = await ok(upload(admin, { icon: true, extraFiles }));
    expect(label).toBeNull();
    expect((await ok(admin.get(`/api/v1/apps/${app_id}`))).icon_url).toBeNull();
    await reindex(admin);
    expect(await versionsSeenBy(anonymous)).toEqual(['1']);
  });

  test('takes its fields as shells and editors write them, before or after the file', async () => {
    const { admin } = await startSetUp();
    const form = formOf([
      ['beta', ' TRUE\r\n'],
      ['file', await makeApk()],
      ['release_notes', '\ufeffGrößer.\r\nFaster.\r\n'],
      ['visibility', ''],
    ]);
    expect(await ok(admin.post(UPLOAD, form))).toMatchObject({
      beta: true,
      release_notes: { 'en-US': 'Größer.\nFaster.' },
    });
  });

  test('takes its notes as an attached file too, without the colours of a terminal', async () => {
    const { admin } = await startSetUp();
    const form = formOf([
      ['release_notes', Buffer.from('\x1b[1;32mGrößer\x1b[m [1m]\n')],
      ['file', await makeApk()],
    ]);
    expect((await ok(admin.post(UPLOAD, form))).release_notes).toEqual({ 'en-US': 'Größer [1m]' });
  });

  test('sent twice at once gives one 201, one 409 and one file', async () => {
    const { admin, files } = await startSetUp();
    const apk = await makeApk({ icon: true });
    const both = [1, 2].map(() => outcome(admin.upload(UPLOAD, apk)));
    expect((await Promise.all(both)).sort()).toEqual(['201', '409 duplicate_version']);
    expect(files().map((path) => path.split('.').at(-1))).toEqual(['apk', 'png']);
  });
});

describe('a refusal names the cause and leaves nothing', () => {
  const manifest = { name: 'AndroidManifest.xml', content: 'x' };
  const bomb = { name: 'a', content: 'x', deflate: true, size: GB_BYTES };
  const padded = () => makeApk({ icon: true, extraFiles: { a: Buffer.alloc(20_000) } });

  test.each([
    ['apk_not_zip', 'not an APK', () => ''],
    ['apk_truncated', 'truncated', async () => (await padded()).subarray(0, 5000)],
    ['apk_signature_invalid', 'does not match', async () => withByteFlipped(await padded(), 9000)],
    ['apk_unsigned', 'unsigned', () => makeApk({ unsigned: true, icon: true })],
    [
      'apk_multiple_signers',
      'several keys',
      () => makeApk({ schemes: ['v1', 'v2'], cosigners: [makeSigner('other')] }),
    ],
    ['apk_is_bundle', '.aab', () => writeZip([{ name: 'BundleConfig.pb', content: 'x' }])],
    ['apk_zip_bomb', 'ZIP bomb', () => writeZip([manifest, bomb])],
  ])('%s', async (code, words, makeFile) => {
    const homeport = await startSetUp();
    const { status, body } = await homeport.admin.upload(UPLOAD, await makeFile());
    expect([status, body.code, body.message]).toEqual([422, code, expect.stringContaining(words)]);
    await expectNothingStored(homeport);
  });

  test("another app's APK", async () => {
    const { admin, files } = await startSetUp();
    const { id } = await ok(admin.post('/api/v1/apps', { package_name: 'a.b', title: 'Mine' }));
    const { status, body } = await admin.upload(`${UPLOAD}/${id}`, await makeApk({ icon: true }));
    expect([status, body.code]).toEqual([422, 'package_mismatch']);
    expect(body.message).toMatch(/org\.example\.app.*a\.b/);
    expect(files()).toEqual([]);
  });

  test.each([
    ['no file', '400 file_missing', (apk) => [['apk', apk]]],
    ['a file name without curl’s @', '400 file_missing', () => [['file', 'app.apk']]],
    ['two files', '400 file_missing', (apk) => Array(2).fill(['file', apk])],
    ['an unclear beta', '400 invalid_input', (apk) => Object.entries({ file: apk, beta: 'rc' })],
    [
      'endless release notes',
      '413 field_too_large',
      (apk) => Object.entries({ file: apk, release_notes: 'a'.repeat(40_000) }),
    ],
  ])('a form with %s', async (_, expected, partsOf) => {
    const homeport = await startSetUp();
    const form = formOf(partsOf(await makeApk()));
    expect(await outcome(homeport.admin.post(UPLOAD, form))).toBe(expected);
    await expectNothingStored(homeport);
  });

  test('a body that is no form, or only half of one', async () => {
    const homeport = await startSetUp();
    const apk = await makeApk();
    expect(await outcome(homeport.admin.post(UPLOAD, apk))).toBe('415 not_multipart');
    const { payload, type } = await encode(formOf([['file', apk]]));
    const sender = homeport.admin.with({ 'content-type': type });
    const { status, body } = await sender.post(UPLOAD, payload.subarray(0, 900));
    expect([status, body.message]).toEqual([400, expect.stringMatching(/unexpected end/i)]);
    await expectNothingStored(homeport);
  });

  test.each([
    ['UTF-16', Buffer.from('\ufeffFixed.', 'utf16le')],
    ['Latin-1', Buffer.from('Größer.', 'latin1')],
  ])('release notes saved as %s', async (_, notes) => {
    const homeport = await startSetUp();
    const parts = Object.entries({ release_notes: 'NOTES', file: await makeApk() });
    const { payload, type } = await encode(formOf(parts));
    const sent = payload.toString('latin1').replace('NOTES', notes.toString('latin1'));
    const sender = homeport.admin.with({ 'content-type': type });
    const { status, body } = await sender.post(UPLOAD, Buffer.from(sent, 'latin1'));
    expect([status, body.message]).toEqual([400, expect.stringMatching(/^release_notes.*UTF-8/)]);
    await expectNothingStored(homeport);
  });

  test('a connection that drops midway', async () => {
    const homeport = await startSetUp();
    const { payload, type } = await encode(formOf([['file', randomBytes(MB_BYTES)]]));
    const headers = { 'content-type': type, 'content-length': payload.length };
    const sending = openUpload(homeport.admin, headers);
    sending.write(payload.subarray(0, MB_BYTES / 2));
    await vi.waitUntil(() => homeport.files().length === 1, 20_000);
    sending.destroy();
    await vi.waitUntil(() => homeport.files().length === 0, 20_000);
    await expectNothingStored(homeport);
  });

  test('a file one byte over the limit, where one at the limit is read', async () => {
    const homeport = await startSetUp();
    const { admin, configure } = homeport;
    await configure({ 'repo.maxApkMb': 1 });
    expect(await outcome(admin.upload(UPLOAD, Buffer.alloc(MB_BYTES)))).toBe('422 apk_not_zip');
    const { status, body } = await admin.upload(UPLOAD, Buffer.alloc(MB_BYTES + 1));
    expect([status, body.message]).toEqual([413, 'The file is over the limit of 1 MB.']);
    await expectNothingStored(homeport);
  });

  test('a file announced as over 2 GB, before it is sent', async () => {
    const { admin } = await startSetUp();
    const sending = openUpload(admin, {
      'content-type': 'multipart/form-data; boundary=x',
      'content-length': 3 * GB_BYTES,
      expect: '100-continue',
    });
    const first = await new Promise((resolve) => {
      sending.on('continue', () => resolve('invited')).on('response', resolve);
    });
    expect(first.statusCode).toBe(413);
    expect(String(await first.toArray())).toContain('limit of 2 GB');
    sending.destroy();
  });

  test('a disk that is down to its reserve', async () => {
    const homeport = await startSetUp();
    await homeport.configure({ 'storage.reserveMb': 2 ** 40 });
    expect(await outcome(upload(homeport.admin))).toBe('507 disk_full');
    await expectNothingStored(homeport);
  });

  test('a new package from someone who is no uploader', async () => {
    const homeport = await startSetUp();
    const member = await homeport.addUser('member');
    expect(await outcome(upload(member, { icon: true }))).toBe('403 not_uploader');
    await expectNothingStored(homeport);
  });
});

test('inspecting reports a bad signature without refusing, and stores nothing', async () => {
  const homeport = await startSetUp();
  const inspect = (bytes) => ok(homeport.admin.upload('/api/v1/apks/inspect', bytes));
  const apk = await makeApk({ icon: true, extraFiles: { a: Buffer.alloc(20_000) } });
  expect(await inspect(apk)).toMatchObject({ verified: true, schemes: ['v1', 'v2', 'v3'] });
  expect(await inspect(withByteFlipped(apk, 9000))).toMatchObject({
    package_name: 'org.example.app',
    verified: false,
    signer_sha256: null,
    signature_problem: expect.stringContaining('does not match'),
  });
  await expectNothingStored(homeport);
});
