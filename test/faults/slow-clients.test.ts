import { once } from 'node:events';
import { connect } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { memoryBytes } from '../bench/measure.ts';
import { ok } from '../support/client.ts';
import { spawnServer } from '../support/server-process.ts';
import { onto } from '../support/tracker.ts';
import { extent } from './extent.ts';
import { prepareSite, writesTo } from './workload.ts';

const STALLED_PER_KIND = extent(15, 200);
const ENDLESS_BYTES = 400 * MB_BYTES;

test('stalled callers on every port, and bodies without end, stop nobody under a cap on memory', async () => {
  const site = await prepareSite();
  const doors = { APP_HTTPS_BIND: '127.0.0.1:0', APP_CLIENTS_BIND: '127.0.0.1:0' };
  const metrics = { METRICS_ENABLED: 'on', METRICS_HOST: '127.0.0.1', METRICS_PORT: '0' };
  const server = await spawnServer(
    { ...site.env, ...doors, ...metrics },
    { node: [process.execPath, '--max-old-space-size=128'] },
  );
  onTestFinished(() => server.stop('SIGKILL'));
  const admin = onto(server, site.admin);
  const main = Number(new URL(server.url).port);
  const https = (await ok(admin.get('/api/v1/admin/network'))).https.port;
  const managers = (await ok(admin.get('/api/v1/admin/clients/door'))).port;
  const scrapes = (await ok(admin.get('/api/v1/admin/metrics'))).port;

  async function send(port, text, isSecure = [https, managers].includes(port)) {
    const place = { port, host: '127.0.0.1', rejectUnauthorized: false };
    const socket = (isSecure ? connectSecurely(place) : connect(place)).on(
      'error',
      () => undefined,
    );
    onTestFinished(() => void socket.destroy());
    await once(socket, isSecure ? 'secureConnect' : 'connect');
    socket.write(text, 'latin1');
    return socket;
  }
  const head = (line, ...headers) =>
    [
      `${line} HTTP/1.1`,
      'Host: localhost',
      `Authorization: ${admin.headers.authorization}`,
      ...headers,
      '',
      '',
    ].join('\r\n');
  const jsonTo = (path) =>
    head(`POST ${path}`, 'Content-Type: application/json', 'Transfer-Encoding: chunked');
  const [json, bulk] = [jsonTo('/api/requests'), jsonTo('/v1/movie/bulk')];
  const part = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n';
  const form =
    head(
      'POST /api/torrents',
      'Content-Type: multipart/form-data; boundary=b',
      'Transfer-Encoding: chunked',
    ) + `${part.length.toString(16)}\r\n${part}\r\n`;
  const stalls = [
    ...[main, https, managers, scrapes].flatMap((port) =>
      ['', 'GET /announce?info_hash=', '\x16\x03\x01\x02\x00'].map((text) => [port, text, false]),
    ),
    ...[json, form, head('GET /api/me/notifications/stream')].map((text) => [main, text]),
    [https, json],
    [managers, bulk],
  ];
  for (const stall of stalls) {
    for (let count = 0; count < STALLED_PER_KIND; count += 1) await send(...stall);
  }

  const chunk = `10000\r\n${' '.repeat(0x10000)}\r\n`;
  const endless = [
    ...[main, https].flatMap((port) => [json, form].map((start) => [port, start])),
    [managers, bulk],
    ...[main, https, managers, scrapes].map((port) => [port, 'GET /announce?']),
  ];
  for (const [port, start] of endless) {
    const socket = await send(port, start);
    const answer = once(socket, 'data').catch(() => ['']);
    let sent = 0;
    for (
      ;
      sent < ENDLESS_BYTES && socket.bytesRead === 0 && !socket.destroyed;
      sent += chunk.length
    ) {
      await new Promise((resolve) =>
        socket.write(start.endsWith('?') ? 'a'.repeat(0x10000) : chunk, () =>
          setImmediate(resolve),
        ),
      );
    }
    expect(sent, start.slice(0, 20)).toBeLessThan(ENDLESS_BYTES);
    expect(String((await answer)[0])).toMatch(/^(HTTP\/1\.1 (413|431)|$)/);
  }

  // The cap on the heap does not count buffers, which is what a body would be held in.
  expect(memoryBytes(server.pid, 'VmHWM')).toBeLessThan(ENDLESS_BYTES);
  for (const write of Object.values(writesTo(server, site))) await write(2);
});
