import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { setupPath } from '../../../server/platform/setup/setup-link.ts';
import { makeJks } from '../../support/apks/make-jks.ts';
import { makeSigner, signingKeyOf } from '../../support/apks/signers.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../support/homeport.ts';
import { passwordRecord, signIn } from '../../support/passwords.ts';
import { fetchEntry, isIndexSignedBy, REPO } from '../../support/repository.ts';
import { scratchFolder } from '../../support/scratch.ts';

const KEYS = '/api/v1/admin/repo/keys';
const KEYSTORE_FILE = 'keystore/repository-keys.json';

const signer = makeSigner();
const keystore = makeJks('store secret', [
  { alias: 'spare', signer: makeSigner('spare', 'ec') },
  { alias: 'repo', signer, keyPassword: 'key secret' },
]);
const rightFields = { store_password: 'store secret', alias: 'repo', key_password: 'key secret' };
const importKey = (client, fields = {}, bytes = keystore) =>
  client.upload(`${KEYS}/import`, bytes, { ...rightFields, ...fields });

describe('importing', () => {
  test('lists the aliases to pick from', async () => {
    const { admin } = await startSetUp();
    const { format, entries } = await ok(admin.upload(`${KEYS}/inspect`, keystore, rightFields));
    expect(format).toBe('jks');
    expect(entries).toContainEqual(
      expect.objectContaining({ alias: 'repo', fingerprint: signer.sha256 }),
    );
  });

  test('names what is wrong, and leaves the key in use and no file', async () => {
    const { admin, files, dataDir } = await startSetUp();
    const before = readFileSync(join(dataDir, KEYSTORE_FILE), 'utf8');
    for (const [code, words, fields, bytes] of [
      ['keystore_wrong_password', 'keystore password is wrong', { store_password: 'guess' }],
      ['keystore_unknown_alias', '"spare"', { alias: 'release' }],
      ['keystore_wrong_key_password', 'key password for "repo"', { key_password: 'guess' }],
      ['keystore_wrong_key_password', 'password of its own', { key_password: '' }],
      ['keystore_not_recognized', 'not a keystore', {}, 'Just some text.'],
      ['keystore_truncated', 'truncated', {}, keystore.subarray(0, 200)],
    ]) {
      const { status, body } = await importKey(admin, fields, bytes);
      expect([status, body.code, body.message]).toEqual([
        422,
        code,
        expect.stringContaining(words),
      ]);
    }
    expect(await ok(importKey(admin))).toMatchObject({ fingerprint: signer.sha256, active: false });
    expect([files(), readFileSync(join(dataDir, KEYSTORE_FILE), 'utf8')]).toEqual([[], before]);
  });
});

test('a change of key signs at once, is stored sealed, and can be undone after a restart', async () => {
  const first = await startSetUp();
  const choose = ({ admin }, fingerprint) =>
    outcome(admin.post(`${KEYS}/activate`, { fingerprint }));
  const original = (await ok(first.anonymous.get('/api/v1/repo'))).fingerprint;
  expect(await choose(first, signer.sha256)).toBe('404 key_not_found');
  await ok(importKey(first.admin));
  expect(await choose(first, signer.sha256.toUpperCase())).toBe('204');
  expect(await isIndexSignedBy(first.anonymous, signer)).toBe(true);
  const stored = readFileSync(join(first.dataDir, KEYSTORE_FILE), 'utf8');
  expect(stored).not.toContain(signingKeyOf(signer).privateKey.slice(-60));

  const second = await first.restart();
  expect(await choose(second, original)).toBe('204');
  expect(await isIndexSignedBy(second.anonymous, signer)).toBe(false);
  expect((await ok(second.admin.get(KEYS))).items).toMatchObject([
    { fingerprint: signer.sha256, origin: 'imported', active: false },
    { fingerprint: original, origin: 'generated', active: true },
  ]);
});

describe('the wizard', () => {
  const answers = {
    admin: { username: 'ada', ...passwordRecord(PASSWORD) },
    network: { lan_access: false },
    signing_key: { fingerprint: signer.sha256 },
    tracker: { enabled: true, members_only: true },
  };

  async function startWizard(dataDir = scratchFolder(), env = {}) {
    const homeport = await startOn(dataDir, { env });
    const holder = homeport.anonymous.bearer(setupPath(homeport.ctx).split('=')[1]);
    const finish = (changes) => outcome(holder.post('/api/v1/setup', { ...answers, ...changes }));
    return { ...homeport, holder, finish };
  }

  test('opens only to the link of this start, and phones are told to wait', async () => {
    const earlier = await startWizard();
    await earlier.stop();
    const { anonymous, holder } = await startWizard(earlier.dataDir);
    const callers = [anonymous, anonymous.with(earlier.holder.headers), holder];
    expect(await Promise.all(callers.map((each) => outcome(each.get('/api/v1/setup'))))).toEqual([
      '401 not_signed_in',
      '401 bad_credential',
      '200',
    ]);
    expect(await outcome(holder.get('/api/v1/admin/users'))).toBe('403 out_of_scope');
    expect(await outcome(anonymous.get(`${REPO}/entry.jar`))).toBe('503 not_set_up');
  });

  test('is all or nothing, and done once, with the imported key', async () => {
    const { anonymous, holder, finish, ctx } = await startWizard();
    expect(await finish()).toBe('404 key_not_found');
    expect(await ctx.db.selectFrom('users').select('id').execute()).toEqual([]);

    await ok(importKey(holder));
    const rival = { admin: { ...answers.admin, username: 'ADA' } };
    const both = (await Promise.all([finish(), finish(rival)])).sort();
    expect(both).toEqual(['204', expect.stringMatching(/already_set_up|bad_credential/)]);
    expect(await outcome(importKey(holder))).toBe('401 bad_credential');

    const ada = await signIn(anonymous, 'ada', PASSWORD);
    expect((await ok(ada.get('/api/v1/admin/users'))).items).toMatchObject([{ is_admin: true }]);
    expect((await fetchEntry(anonymous)).index.numPackages).toBe(0);
    expect(await isIndexSignedBy(anonymous, signer)).toBe(true);
  });

  test('keeps the key at KEYSTORE_PATH, but never overwrites a foreign file there', async () => {
    const foreign = join(scratchFolder(), 'release.jks');
    writeFileSync(foreign, keystore);
    const free = join(scratchFolder(), 'keys/homeport.json');
    const outcomes = [];
    for (const KEYSTORE_PATH of [foreign, free]) {
      const { holder, finish } = await startWizard(undefined, { KEYSTORE_PATH });
      await ok(importKey(holder));
      outcomes.push(await finish());
    }
    expect(outcomes).toEqual(['409 keystore_unreadable', '204']);
    expect([readFileSync(foreign).equals(keystore), existsSync(free)]).toEqual([true, true]);
  });

  test('names a generated key after KEY_DNAME, and keeps none that is not chosen', async () => {
    const { holder, dataDir } = await startWizard(undefined, { KEY_DNAME: 'CN=Café, O=Home' });
    expect((await ok(holder.post(`${KEYS}/generate`))).subject).toBe('CN=Café, O=Home');
    expect(existsSync(join(dataDir, KEYSTORE_FILE))).toBe(false);
  });
});
