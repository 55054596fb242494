import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homeAuthority } from '../../server/platform/network/https/own-certificate.ts';
import { attempt, run } from '../support/apks/tools.ts';
import { ok } from '../support/client.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding, networkNamespaces, program } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { clockAtToday, networkOf, overTls } from '../support/tls.ts';

const CURL_COULD_NOT_CONNECT = 7;

describeNeeding([program('openssl')], "the home network's authority", () => {
  test('can vouch for local names and private addresses, and for nothing else', async () => {
    const { ctx } = await startSetUp({ clock: clockAtToday() });
    const folder = scratchFolder();
    writeFileSync(join(folder, 'ca.pem'), (await homeAuthority.identityOf(ctx)).certificate);
    async function verdictOn(...names) {
      writeFileSync(join(folder, 'leaf.pem'), (await homeAuthority.issue(ctx, names)).cert);
      const line = 'verify -x509_strict -purpose sslserver -CAfile ca.pem leaf.pem';
      return (await attempt(folder, 'openssl', line.split(' '))).output;
    }

    const local = ['a.local', 'localhost', '10.1.2.3', '172.31.0.1', '192.168.1.2', 'fd12::1'];
    expect(await verdictOn(...local)).toBe('leaf.pem: OK\n');
    for (const name of ['example.org', 'notlocal', '172.32.0.1', '2001:db8::1']) {
      expect(await verdictOn('a.local', name), name).toContain('permitted subtree violation');
    }
    const text = await run(folder, 'openssl x509 -noout -text -in ca.pem');
    expect(text).toContain('Name Constraints: critical');
  });

  test("serves its ECDSA certificate beside an owner's RSA one, each under its own names", async () => {
    const env = { APP_HTTPS_BIND: '127.0.0.1:0' };
    const homeport = await startSetUp({ env, clock: clockAtToday() });
    const { admin, anonymous, clock } = homeport;
    const { port } = (await networkOf(homeport)).https;
    const own = (await anonymous.get('/api/v1/network/ca.crt')).bytes;
    const folder = scratchFolder();
    clock.advance(60_000);

    // One that names the address becomes the certificate for clients that send no name.
    for (const address of ['', ',IP:127.0.0.1']) {
      const names = `-subj /CN=Owner -addext subjectAltName=DNS:home.example.org${address}`;
      await run(folder, `openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert ${names}`);
      const [cert, key] = ['cert', 'key'].map((name) => readFileSync(join(folder, name), 'utf8'));
      await ok(admin.upload('/api/v1/admin/network/certificate', cert + key, {}, 'PUT'));
      const trusted = {
        'home.example.org': cert,
        'homeport.local': own,
        '127.0.0.1': address ? cert : own,
      };
      for (const [name, ca] of Object.entries(trusted)) {
        for (const version of ['TLSv1.2', 'TLSv1.3']) {
          const options = { ca, minVersion: version, maxVersion: version };
          expect((await overTls(port, name, '/api/health', options)).status).toBe(200);
        }
      }
    }
  });
});

describeNeeding(
  [networkNamespaces(), ...['nsenter', 'ip', 'curl'].map(program)],
  'a device in a second network namespace',
  () => {
    test('finds Homeport by name, verifies it and reads the index, as address and name change', async () => {
      const [own, rival] = [await startSetUp(), await startSetUp()];
      await Promise.all([own.stop(), rival.stop()]);
      const script = join(import.meta.dirname, '../support/lan-visit.ts');
      const args = [script, own.dataDir, rival.dataDir, own.adminKey];
      const output = await run(own.dataDir, 'unshare -rn', process.execPath, ...args);

      const change = { from: '192.168.77.10', to: '192.168.77.11' };
      expect(JSON.parse(output)).toMatchObject({
        offline: { name: null, problem: expect.stringContaining('on no network') },
        visitorAtFirst: null,
        announcer: '192.168.77.2',
        resolved: '192.168.77.10',
        index: 'http://192.168.77.10:8420/apprepo/repo',
        urls: [
          'https://homeport.local:8443',
          'https://192.168.77.10:8443',
          'https://localhost:8443',
        ],
        announce: {
          http: 'http://homeport.local:8420/announce',
          udp: 'udp://homeport.local:6969/announce',
        },
        whileOffline: 'http://192.168.77.10:8420',
        change,
        audited: change,
        secondName: 'homeport-2.local',
        secondResolved: '192.168.77.11',
        secondIndex: 'http://192.168.77.11:8420/apprepo/repo',
        closed: { name: null, urls: ['https://localhost:8443'], visitor: '192.168.77.2' },
        curlExit: CURL_COULD_NOT_CONNECT,
        exitCode: 0,
      });
    });
  },
);
