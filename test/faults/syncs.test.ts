import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makePng } from '../support/apks/png.ts';
import { BACKUP, PASSPHRASE, restore } from '../support/backups.ts';
import { ok } from '../support/client.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { familyOf } from '../support/processes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';
import { announce, onto } from '../support/tracker.ts';
import { udpClient } from '../support/udp.ts';
import { prepareSite, writesTo } from './workload.ts';

const KEYS = '/api/v1/admin/repo/keys';

const steps = {
  request:
    /read\(\d+<socket.*"(GET|POST|PUT|DELETE) |read resumed>"(GET|POST|PUT|DELETE) |recvmsg.*iov_base="/,
  file: /sync\(\d+<.*(\/tmp\/[\da-f]{32}|\.partial)>/,
  folder: /sync\(\d+<.*\/(files\/\w+|keystore|backups|restore)>/,
  commit: /sync\(\d+<.*homeport\.db-wal>/,
  answer: /write.*"HTTP\/1\.1 2|sendm?msg\(/,
};

// A kill leaves the system's cache alone, so only this shows that a power cut would lose nothing.
describeNeeding([program('strace')], 'the disk', () => {
  test('is synced between each kind of write and its answer', async () => {
    const site = await prepareSite();
    const trace = join(scratchFolder(), 'trace');
    const strace = `strace -f -y --seccomp-bpf -e trace=fsync,fdatasync,read,write,writev,recvmsg,sendmsg,sendmmsg -o ${trace}`;
    const server = await spawnServer(site.env, { node: [...strace.split(' '), process.execPath] });
    const [, pid] = familyOf(server.pid);
    onTestFinished(() => (process.kill(pid), server.closed));

    const stepsSoFar = () =>
      readFileSync(trace, 'utf8')
        .split('\n')
        .flatMap((line) => Object.keys(steps).find((name) => steps[name].test(line)) ?? []);
    const [admin, noor] = [onto(server, site.admin), onto(server, site.noor)];
    const udp = await udpClient(admin);
    const keepingOpen = { ...site.noor, headers: { connection: 'keep-alive' } };
    const taken = async (answer) => expect((await answer).failure).toBeUndefined();
    const writes = {
      ...writesTo(server, site),
      parsedAnnounce: () =>
        taken(announce(onto(server, keepingOpen), site.hash, { event: 'stopped', uploaded: 3000 })),
      udpAnnounce: () => taken(udp.announce(noor, site.hash, { event: 'started' })),
      picture: () => ok(admin.upload('/api/v1/apps/1/screenshots', makePng())),
      setting: () => ok(admin.put('/api/admin/settings', { 'pool.target': 999_999 })),
    };
    for (const [kind, write] of Object.entries(writes)) {
      const before = stepsSoFar().length;
      await write(2);
      await expect.poll(() => stepsSoFar().slice(before)).toContain('answer');
      const seen = stepsSoFar().slice(before).join(' ');
      const exchanges = seen.match(/request.*?answer/g);
      expect(exchanges, kind).not.toBeNull();
      const order = ['apk', 'torrent', 'picture'].includes(kind)
        ? /file.* folder.* commit/
        : /commit/;
      for (const exchange of exchanges) expect(exchange, kind).toMatch(order);
    }

    async function expectOrder(order, act) {
      const before = stepsSoFar().length;
      const result = await act();
      await expect.poll(() => stepsSoFar().slice(before).join(' ')).toMatch(order);
      return result;
    }
    const { fingerprint } = await ok(admin.post(`${KEYS}/generate`, {}));
    await expectOrder(/request.* file.* folder.* commit.* answer/, () =>
      ok(admin.post(`${KEYS}/activate`, { fingerprint })),
    );
    // A backup is acknowledged by its row, which says that it is done.
    const { id } = await expectOrder(/file.* folder.* commit/, () =>
      ok(admin.post(`${BACKUP}/jobs`, { passphrase: PASSPHRASE })),
    );
    const job = `${BACKUP}/jobs/${id}`;
    await expect.poll(async () => (await ok(admin.get(job))).status).toBe('done');
    const { bytes } = await admin.get(`${job}/download`);
    await expectOrder(/request.* file.* folder.* answer/, () =>
      ok(restore(admin, bytes, { components: 'db' })),
    );
  });
});
