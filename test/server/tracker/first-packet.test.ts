import { createServer } from 'node:http';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainAnnounceIn } from '../../../server/platform/network/first-packet.ts';
import { serveLocally } from '../../support/processes.ts';
import { forAll } from '../../support/properties.ts';
import { announcePath, startSwarm, totalsOf } from '../../support/tracker.ts';

/** Sends each piece as a packet of its own, and gives all that comes back. */
async function exchange(port, pieces, { closesItsHalf = false } = {}) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  const answer = socket.toArray();
  for (const [index, piece] of pieces.entries()) {
    if (index > 0) await setTimeout(20);
    socket.write(piece, 'latin1');
  }
  if (closesItsHalf) socket.end();
  return Buffer.concat(await answer).toString('latin1');
}

const mostly = (usual, ...odd) =>
  fc.oneof(
    { arbitrary: fc.constant(usual), weight: 3 * odd.length },
    ...odd.map((each) => ({ arbitrary: fc.constant(each), weight: 1 })),
  );

const requests = fc
  .record({
    method: mostly('GET', 'get', 'POST', 'HEAD'),
    path: mostly('/announce/k?', '/announce?', '/announced?', '//announce?', 'http://a/announce?'),
    query: fc.oneof(fc.stringMatching(/^[\w%&=+.~!*()'-]{0,40}$/), fc.string({ maxLength: 6 })),
    version: mostly('HTTP/1.1', 'HTTP/1.0', 'HTTP/2'),
    host: mostly('Host: a', 'host: ', 'Host : a', 'X: a'),
    connection: mostly(
      'Connection: close',
      'CONNECTION: Close',
      'Connection: keep-alive',
      'Connection: close, upgrade',
    ),
    more: fc.array(
      mostly(
        'User-Agent: qBittorrent/5',
        'Content-Length: 3',
        'Transfer-Encoding: chunked',
        'Expect: 100-continue',
        'Upgrade: h2c',
        'X-Forwarded-For: 10.0.0.1',
        ' folded',
        'A: \x00',
        'Connection: upgrade',
        'Host: b',
      ),
      { maxLength: 3 },
    ),
    newline: mostly('\r\n', '\n'),
    after: mostly('', 'GET / HTTP/1.1\r\n', '\n'),
  })
  .map(({ method, path, query, version, host, connection, more, newline, after }) =>
    [`${method} ${path}${query} ${version}`, host, ...more, connection, '', after].join(newline),
  );

test("whatever is taken early, Node's parser reads the same way", async () => {
  const server = createServer(({ method, url, headers }, res) => {
    const isPlain = !['content-length', 'transfer-encoding', 'x-forwarded-for'].some(
      (name) => name in headers,
    );
    res.end(JSON.stringify({ method, url, isPlain, closes: !res.shouldKeepAlive }));
  });
  const { port } = await serveLocally(server);

  let taken = 0;
  await forAll(requests, 3000, async (text) => {
    const url = plainAnnounceIn(Buffer.from(text, 'latin1'));
    if (url === undefined) return;
    taken += 1;
    const [, body] = (await exchange(port, [text])).split('\r\n\r\n');
    expect(JSON.parse(body)).toEqual({ method: 'GET', url, isPlain: true, closes: true });
  });
  expect(taken).toBeGreaterThan(200);
});

test('an announce gets one answer, whether it comes whole, in pieces or beside another', async () => {
  const { ctx, maya, hash } = await startSwarm();
  const ask = (uploaded, connection = 'close') =>
    `GET ${announcePath(maya.passkey, hash, { uploaded })} HTTP/1.1\r\nHost: a\r\nConnection: ${connection}\r\n\r\n`;
  const answers = [
    await exchange(ctx.door.port, [ask(0).replace('&compact', '&event=started&compact')], {
      closesItsHalf: true,
    }),
    await exchange(ctx.door.port, [ask(1)]),
    await exchange(ctx.door.port, [ask(2).slice(0, 50), ask(2).slice(50)]),
    await exchange(ctx.door.port, [ask(3, 'keep-alive') + ask(4)]),
  ].flatMap((text) => text.split('HTTP/1.1 ').slice(1));

  const essence = (answer) =>
    answer
      .replace(/8:intervali\d+e/, '')
      .split('\r\n')
      .filter((line) => !/^(Date|Connection|Keep-Alive):/.test(line));
  expect(answers.map(essence)).toEqual(Array(5).fill(essence(answers[2])));
  expect(answers[0]).not.toContain('Date:');
  expect(await totalsOf(maya)).toEqual([4, 0]);
});
