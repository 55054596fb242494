import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { makeApk } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { REPO } from '../../support/repository.ts';

const PATH = `${REPO}/org.example.app_1.apk`;

async function startWithLargeApk() {
  const homeport = await startSetUp();
  const apk = await makeApk({ extraFiles: { 'assets/data.bin': randomBytes(12 * MB_BYTES) } });
  await ok(homeport.admin.upload('/api/v1/apks/upload', apk));
  const stored = homeport.files().find((path) => path.endsWith('.apk'));
  return { ...homeport, apk, stored: join(homeport.dataDir, stored) };
}

function timesOpen(path) {
  const targets = readdirSync('/proc/self/fd').map((fd) => `/proc/self/fd/${fd}`);
  return targets.filter((link) => existsSync(link) && readlinkSync(link) === path).length;
}

test('downloads side by side each arrive whole, and a file that is gone is a 404', async () => {
  const { anonymous, apk, stored } = await startWithLargeApk();
  const answers = await Promise.all([1, 2, 3].map(() => anonymous.get(PATH)));
  expect(answers.map(({ bytes }) => bytes.equals(apk))).toEqual([true, true, true]);

  rmSync(stored);
  expect(await outcome(anonymous.get(PATH))).toBe('404 file_gone');
  expect(await outcome(anonymous.with({ range: 'bytes=9-' }).get(PATH))).toBe('404 file_gone');
});

test.runIf(process.platform === 'linux')(
  'a client that hangs up leaves no file open, not even for a request that waited its turn',
  async () => {
    const { ctx, stored } = await startWithLargeApk();
    const socket = connect(ctx.door.port, '127.0.0.1');
    socket.write(`GET ${PATH} HTTP/1.1\r\nHost: localhost\r\n\r\n`.repeat(2));
    await once(socket, 'readable');
    await expect.poll(() => timesOpen(stored)).toBe(2);

    socket.destroy();
    await expect.poll(() => timesOpen(stored)).toBe(0);
  },
);
