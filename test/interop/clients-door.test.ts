import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import { attempt, run } from '../support/apks/tools.ts';
import { Client, ok } from '../support/client.ts';
import { describeNeeding, networkNamespaces, program } from '../support/needs.ts';
import { occupyPort } from '../support/processes.ts';
import { makeShow, startWithSources } from '../support/sources.ts';
import { clockAtToday } from '../support/tls.ts';

const DOOR = '/api/v1/admin/clients/door';

async function startWithDoor(bind = '127.0.0.1:0') {
  const homeport = await startWithSources({
    clock: clockAtToday(),
    env: { APP_CLIENTS_BIND: bind },
  });
  homeport.putShow(
    makeShow(7, { images: [{ coverType: 'Poster', url: `${homeport.remote.url}/poster.png` }] }),
  );
  return homeport;
}

async function curl({ admin, dataDir }, host, path, ...more) {
  const { port } = await ok(admin.get(DOOR));
  const options =
    `-sS --noproxy * --cacert clients-ca.crt --resolve ${host}:${port}:127.0.0.1`.split(' ');
  return attempt(dataDir, 'curl', options, more, `https://${host}:${port}${path}`);
}

describeNeeding([program('curl'), program('openssl')], "the clients' door", () => {
  test('gives curl a locked title over TLS, and the same after a restart with no source', async () => {
    const homeport = await startWithDoor();
    await ok(
      homeport.admin.put(`${await homeport.workPath('series', 7)}/locks`, {
        field: 'title',
        value: 'High Water',
      }),
    );
    async function titleAndPoster(at) {
      const { title, images } = JSON.parse(
        (await curl(at, 'skyhook.sonarr.tv', '/v1/tvdb/shows/en/7')).output,
      );
      const { hostname, pathname } = new URL(images[0].url);
      return [title, (await curl(at, hostname, pathname)).output.slice(1, 4)];
    }
    expect(await titleAndPoster(homeport)).toEqual(['High Water', 'PNG']);
    const authority = readFileSync(join(homeport.dataDir, 'clients-ca.crt'), 'utf8');
    expect((await homeport.anonymous.get('/api/v1/clients/ca.crt')).bytes.toString()).toBe(
      authority,
    );

    homeport.remote.stop();
    const restarted = await homeport.restart();
    expect(await titleAndPoster(restarted)).toEqual(['High Water', 'PNG']);
    expect(readFileSync(join(homeport.dataDir, 'clients-ca.crt'), 'utf8')).toBe(authority);
  });

  test('answers to the three names alone, and has no account or admin route', async () => {
    const homeport = await startWithDoor();
    expect((await curl(homeport, 'services.sonarr.tv', '/v1/time')).output).toMatch(/dateTimeUtc/);
    const asAdmin = ['-H', `Authorization: Bearer ${homeport.adminKey}`];
    expect((await curl(homeport, 'api.radarr.video', '/api/me', ...asAdmin)).output).toMatch(
      /"statusCode":501.*unknown_path/,
    );
    expect((await curl(homeport, 'other.example', '/v1/time')).code).toBe(60);
    expect(
      await run(homeport.dataDir, 'openssl x509 -in clients-ca.crt -noout -ext nameConstraints'),
    ).toMatch(
      /critical\s+Permitted:\s+DNS:skyhook.sonarr.tv\s+DNS:services.sonarr.tv\s+DNS:api.radarr.video\s+Excluded:\s+IP:0.0.0.0\/0.0.0.0\s+IP:0/,
    );
  });

  test('counts its requests in the metrics', async () => {
    const homeport = await startWithDoor();
    const { admin, configure } = homeport;
    const metrics = { 'metrics.enabled': true, 'metrics.host': '127.0.0.1', 'metrics.port': 0 };
    await configure(metrics);
    for (let call = 0; call < 3; call += 1) {
      await curl(homeport, 'skyhook.sonarr.tv', '/v1/tvdb/shows/en/7');
    }
    const { port } = await ok(admin.get('/api/v1/admin/metrics'));
    const { bytes } = await new Client(`http://127.0.0.1:${port}`).get('/metrics');
    expect(bytes.toString()).toContain('app_http_requests_total{surface="series"} 3\n');
  });

  test('renews its certificate by itself, under the same authority', async () => {
    const { admin, runJobs, dataDir } = await startWithDoor();
    await runJobs();
    const before = await ok(admin.get(DOOR));
    await runJobs(61 * DAY_MS);
    const after = await ok(admin.get(DOOR));
    expect(after).toEqual({ ...before, certificateExpiresAt: after.certificateExpiresAt });
    const presented = await run(dataDir, `openssl s_client -connect 127.0.0.1:${after.port}`);
    const { validToDate } = new X509Certificate(
      /-----BEGIN[^]+?END CERTIFICATE-----/.exec(presented)[0],
    );
    expect(Math.round((validToDate - Date.parse(before.certificateExpiresAt)) / DAY_MS)).toBe(61);
  });

  test('says what to do when its port is taken, and opens once it is free', async () => {
    const { port, address, release } = await occupyPort();
    const { admin } = await startWithDoor(address);
    expect(await ok(admin.get(DOOR))).toMatchObject({
      port: null,
      problem: expect.stringMatching(/Another program has port/),
    });
    await release();
    expect(await ok(admin.post(`${DOOR}/retry`))).toMatchObject({ port, problem: null });
  });
});

describeNeeding(
  [program('curl'), program('ip'), program('nsenter'), networkNamespaces()],
  'a container',
  () => {
    test('is refused, then allowed, and gets a show and its poster from host.docker.internal', async () => {
      const { workPath, anonymous, admin, adminKey, dataDir, stop } = await startWithDoor('off');
      await ok(anonymous.get((await ok(admin.get(await workPath('series', 7)))).poster));
      await stop();
      const script = join(import.meta.dirname, '../support/container-visit.ts');
      const output = await run(dataDir, 'unshare -rn', process.execPath, script, dataDir, adminKey);
      expect(JSON.parse(output)).toEqual({
        refusal: 'address_not_allowed',
        caller: '172.30.0.2',
        title: 'Tide Tables',
        posterHost: 'host.docker.internal:8420',
        poster: 'PNG',
      });
    });
  },
);
