import { hash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ok, outcome } from '../support/client.ts';
import { describeNeeding, networkNamespaces } from '../support/needs.ts';
import { reindex } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';
import { onto } from '../support/tracker.ts';
import { expectWhole, prepareSite, writesTo } from './workload.ts';

/** Starts the server in a mount namespace of its own, after a shell line. */
const inNamespace = (line) => ({
  node: ['unshare', '-rm', 'sh', '-c', `${line} && exec "$@"`, 'sh', process.execPath],
});

function startOnSmallDisk(site, disk) {
  const mount = `mount -t tmpfs -o size=24m none ${disk} && cp -r ${site.dataDir}/. ${disk}`;
  return spawnServer({ ...site.env, HOMEPORT_DATA_DIR: disk }, inNamespace(mount));
}

describeNeeding([networkNamespaces()], 'a real disk', () => {
  test('that is full refuses each write in words, goes on reading, and works again with room', async () => {
    const site = await prepareSite();
    const disk = scratchFolder();
    let server = await startOnSmallDisk(site, disk);
    onTestFinished(() => server.stop());
    const fromOutside = `/proc/${server.pid}/root${disk}`;
    const admin = onto(server, site.admin);
    await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 0 }));
    const writes = Object.entries(writesTo(server, site));
    const acknowledged = [];
    for (const [, write] of writes) acknowledged.push(await write(2));

    const filler = join(fromOutside, 'filler');
    expect(() => writeFileSync(filler, Buffer.alloc(30e6))).toThrow('ENOSPC');
    for (const [kind, write] of writes) {
      // The log of changes is written in place, so some may fit before it has to grow.
      const untilRefused = async () => {
        for (let number = 3; number < 1000; number += 1) acknowledged.push(await write(number));
      };
      await expect(untilRefused(), kind).rejects.toThrow(/disk_full|could not save this announce/);
    }
    for (const path of [
      '/apprepo/repo/entry.jar',
      '/api/torrents',
      '/api/me',
      '/api/me/downloads',
      '/api/v1/admin/works',
    ]) {
      await ok(admin.get(path));
    }

    rmSync(filler);
    for (const [, write] of writes) acknowledged.push(await write(1000));
    await reindex(admin);
    const dataDir = scratchFolder();
    process.kill(server.pid, 'SIGSTOP');
    cpSync(fromOutside, dataDir, { recursive: true });
    await server.stop('SIGKILL');
    server = await spawnServer({ ...site.env, HOMEPORT_DATA_DIR: dataDir });
    await expectWhole(server, site, acknowledged, dataDir);
  });

  test('that fills up during an upload of unknown size is named as the cause', async () => {
    const site = await prepareSite();
    const disk = scratchFolder();
    const server = await startOnSmallDisk(site, disk);
    onTestFinished(() => server.stop());
    const admin = onto(server, site.admin).with({ connection: 'keep-alive' });
    await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 0 }));

    const unmeasured = admin.with({ 'transfer-encoding': 'chunked' });
    const sending = unmeasured.upload('/api/v1/apks/upload', Buffer.alloc(40e6));
    expect(await outcome(sending)).toBe('507 disk_full');
    expect(readdirSync(`/proc/${server.pid}/root${disk}/tmp`)).toEqual([]);
  });

  test('that is read-only is named at the start, and nothing is lost', async () => {
    const site = await prepareSite();
    const refused = await spawnServer(
      site.env,
      inNamespace(`mount --bind -o ro ${site.dataDir} ${site.dataDir}`),
    );
    expect(await refused.closed).toBe(1);
    expect(refused.output()).toMatch(
      new RegExp(`^Homeport cannot run\\. [^\\n]*${site.dataDir}[^\\n]*\\n$`),
    );

    const server = await spawnServer(site.env);
    onTestFinished(() => server.stop());
    await expectWhole(server, site, []);
  });
});

const firstHalf = (bytes) => bytes.subarray(0, bytes.length / 2);

test.each([
  ['homeport.db', 'cut short', (path, bytes) => writeFileSync(path, firstHalf(bytes)), /damaged/],
  ['master.key', 'missing', (path) => rmSync(path), /master secret/],
])('with %s %s, it says so, changes nothing, and serves once that is back', async (...fault) => {
  const [name, , spoil, words] = fault;
  const site = await prepareSite();
  const path = join(site.dataDir, name);
  const whole = readFileSync(path);
  spoil(path, whole);
  const essentials = () =>
    readdirSync(site.dataDir)
      .filter((each) => /\.(db|key)$/.test(each))
      .map((each) => [each, hash('sha256', readFileSync(join(site.dataDir, each)))]);
  const before = essentials();

  const refused = await spawnServer(site.env);
  onTestFinished(() => refused.stop());
  expect(refused.url).toBeUndefined();
  expect(refused.output()).toMatch(words);
  expect(essentials()).toEqual(before);

  writeFileSync(path, whole);
  const server = await spawnServer(site.env);
  onTestFinished(() => server.stop());
  await expectWhole(server, site, []);
});
