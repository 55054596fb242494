import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { makeApk } from '../support/apks/make-apk.ts';
import { backUp, PASSPHRASE, restore } from '../support/backups.ts';
import { Client, ok } from '../support/client.ts';
import { fdroidserverNeeds, readWithFdroidserver } from '../support/fdroidserver.ts';
import { PASSWORD, startOn, startSetUp } from '../support/homeport.ts';
import { addSource, TMDB_KEY } from '../support/keyed-sources.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { signIn } from '../support/passwords.ts';
import { changeKey, REPO } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { makeFilm, startWithSources } from '../support/sources.ts';
import { clockAtToday } from '../support/tls.ts';
import { addTorrent, announce, onto, totalsOf } from '../support/tracker.ts';

const APK = 'org.example.app_1.apk';
const doors = { APP_HTTPS_BIND: '127.0.0.1:0', APP_CLIENTS_BIND: '127.0.0.1:0' };

async function bytesAt(client, path) {
  const { status, bytes } = await client.get(path);
  expect({ path, status }).toEqual({ path, status: 200 });
  return bytes.toString('base64');
}

describeNeeding(fdroidserverNeeds, 'a backup of all three services', () => {
  test('restores at another address and under another secret, with clients none the wiser', async () => {
    const clock = clockAtToday();
    const old = await startWithSources({ env: doors, clock });
    const fingerprint = await changeKey(old.admin);
    const apk = await makeApk({ icon: true });
    await ok(old.admin.upload('/api/v1/apks/upload', apk));

    const infoHash = await addTorrent(old.admin, 'Tide');
    const maya = await old.addUser('maya');
    maya.passkey = (await ok(maya.get('/api/me'))).passkey;
    await announce(maya, infoHash, { event: 'started', left: 9000 });
    await old.runJobs(60_000);
    await announce(maya, infoHash, { uploaded: 5000, downloaded: 700, left: 8300 });

    const Images = [{ CoverType: 'Poster', Url: `${old.remote.url}/poster.png` }];
    old.putFilm(makeFilm(5, { Images }));
    const lock = { field: 'title', value: 'Our Own Title' };
    await ok(old.admin.put(`${await old.workPath('film', 5)}/locks`, lock));
    const poster = new URL((await ok(old.anonymous.get('/v1/movie/5'))).Images[0].Url).pathname;
    const tmdb = await addSource(old, 'tmdb', { key: TMDB_KEY });
    const keysSent = [];
    tmdb.answers.set('/configuration', ({ url }) => (keysSent.push(url), { images: {} }));

    const paths = ['/api/v1/network/ca.crt', '/api/v1/clients/ca.crt', poster];
    const served = (client) => Promise.all(paths.map((path) => bytesAt(client, path)));
    const before = await served(old.anonymous);
    const { bytes } = await backUp(old);
    await old.stop();

    async function expectAllThere({ url, anonymous }) {
      const [admin, member] = [new Client(url).bearer(old.adminKey), onto({ url }, maya)];
      expect((await ok(anonymous.get('/api/v1/repo'))).fingerprint).toBe(fingerprint);
      expect(await served(anonymous)).toEqual(before);
      expect(await bytesAt(anonymous, `${REPO}/${APK}`)).toBe(apk.toString('base64'));
      await ok((await signIn(anonymous, 'maya', PASSWORD)).get('/api/me'));
      expect(await totalsOf(member)).toEqual([5000, 700]);
      expect((await ok(member.get('/api/me'))).passkey).toBe(maya.passkey);
      expect((await announce(member, infoHash, { peer: 'b' })).failure).toBeUndefined();
      expect((await ok(anonymous.get('/v1/movie/5'))).Title).toBe(lock.value);
      await ok(admin.post('/api/v1/admin/sources/tmdb/test'));
      expect(keysSent.splice(0)).toEqual([expect.stringContaining(TMDB_KEY)]);
    }

    const remotes = { APP_SERIES_SOURCE_URL: old.remote.url, APP_FILM_SOURCE_URL: old.remote.url };
    const env = { ...doors, ...remotes, SECRET_KEY: 'the secret of the new machine'.repeat(2) };
    const moved = await startOn(scratchFolder(), { env, clock });
    await ok(restore(moved.anonymous.bearer(moved.ctx.setupToken), bytes));
    await expectAllThere(moved);
    expect(await readWithFdroidserver(moved.url, fingerprint)).toEqual({ v1: [APK], v2: [APK] });
    await moved.stop();
    await expectAllThere(await startOn(moved.dataDir, { env, clock }));
  });
});

describeNeeding(['bash', 'openssl', 'tar'].map(program), 'the manual’s commands', () => {
  test('open an archive, and give a keystore with the key in use', async () => {
    const homeport = await startSetUp();
    const { admin } = homeport;
    const fingerprint = await changeKey(admin);
    const apk = await makeApk();
    await ok(admin.upload('/api/v1/apks/upload', apk));
    const cwd = scratchFolder();
    const FILE = join(cwd, 'my backup.tar.enc');
    writeFileSync(FILE, (await backUp(homeport)).bytes);

    const manual = readFileSync(join(import.meta.dirname, '../../docs/backup.md'), 'utf8');
    const script = [...manual.matchAll(/```bash\n(.*?)```/gs)].map(([, code]) => code).join('');
    const follow = (passphrase) =>
      promisify(execFile)('bash', ['--norc', '-ec', script], {
        cwd,
        env: { PATH: process.env.PATH, FILE, PASSPHRASE: passphrase },
      });
    await expect(follow('a guess')).rejects.toMatchObject({
      stderr: 'Wrong passphrase, or a damaged file.\n',
    });
    await follow(PASSPHRASE);

    const database = new Sqlite(join(cwd, 'opened/homeport.db'));
    const path = database.prepare("select path from files where path like 'apks/%'").pluck().get();
    database.close();
    expect(readFileSync(join(cwd, 'opened/data/files', path)).equals(apk)).toBe(true);
    const keystore = readFileSync(join(cwd, 'repository.p12'));
    const inspected = await ok(
      admin.upload('/api/v1/admin/repo/keys/inspect', keystore, { store_password: PASSPHRASE }),
    );
    expect(JSON.stringify(inspected)).toContain(fingerprint);
  });
});
