import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { Client, ok } from '../support/client.ts';
import { inTurns, mb, shareOfRate } from './measure.ts';
import { runWrk } from './request-rate.ts';
import { freePort, startHomeport, temporaryFolder } from './servers.ts';

async function startNginx(started, apk) {
  const folder = temporaryFolder(started);
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'app.apk'), apk);
  const port = await freePort();
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid pid; worker_processes auto; events {}
    http {
      ${temporaries.map((name) => `${name}_temp_path ${name};`).join(' ')}
      access_log off; sendfile on; tcp_nopush on;
      server { listen 127.0.0.1:${port}; root .; }
    }`,
  );
  const child = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'log'], {
    stdio: 'ignore',
  });
  await once(child, 'spawn');
  started.defer(async () => void (child.kill() && (await once(child, 'close'))));
  await setTimeout(1000);
  return `http://127.0.0.1:${port}/app.apk`;
}

export default async function* downloading(started) {
  const apk = await makeApk({ extraFiles: { 'assets/data.bin': randomBytes(20 * MB_BYTES) } });
  const { url, admin } = await startHomeport(started);
  await ok(admin.upload('/api/v1/apks/upload', apk));
  await ok(admin.post('/api/v1/admin/repo/reindex'));
  const [{ versions }] = Object.values(
    (await ok(admin.get('/apprepo/repo/index-v2.json'))).packages,
  );
  const addresses = [
    `${url}/apprepo/repo${Object.values(versions)[0].file.name}`,
    await startNginx(started, apk),
  ];
  for (const address of addresses) {
    const { bytes } = await new Client(address).get('');
    if (!bytes.equals(apk)) throw new Error(`${address} is not the APK.`);
  }

  const [own, peer] = await inTurns(
    addresses.map((address) => async () => {
      const { rate } = await runWrk(address, { connections: 4, seconds: 2 });
      return rate * apk.length;
    }),
  );
  yield {
    work: `Download an APK of ${mb(apk.length)}, four at a time`,
    homeport: `${mb(own)} a second`,
    peer: `${mb(peer)} a second for nginx`,
    ...shareOfRate(own / peer, 0.5),
  };
}
