import { once } from 'node:events';
import { createServer } from 'node:net';
import { TLSSocket } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { ok } from '../../support/client.ts';
import { DESTINATIONS, SITE_CHANNELS, startNotifying } from '../../support/notifications.ts';
import { ownersCertificate } from '../../support/tls.ts';

const RUDE = '@everyone <!channel> *bold*\r\n日本語 & [a](b)';
const LONG = '😀&_'.repeat(3000);
const line = (name) => `item.created · Work made by hand: ${name} · by system`;
const PLAIN = line('@everyone <!channel> *bold* 日本語 & [a](b)');
const DEFUSED = line('@\u200beveryone <\u200b!channel> *bold* 日本語 & [a](b)');
const MARKDOWN = line('@\u200beveryone <\u200b!channel\\> \\*bold\\* 日本語 & \\[a\\](b)');
const title = 'Work made by hand';

const keys = {
  messenger_a: { token: '12:bot-key', recipient: '-100' },
  push_a: { token: 'tk_ntfy' },
  push_b: { token: 'gotify-key' },
  push_c: { token: 'appkey', recipient: 'userkey' },
};

async function startWith(kind, fields = {}) {
  const homeport = await startNotifying();
  const { admin, receiver, addDestination } = homeport;
  if (keys[kind]?.recipient) {
    await ok(admin.put(`${SITE_CHANNELS}/${kind}`, { address: receiver.url }));
  }
  const hook = await addDestination({ kind, grouped: false, ...keys[kind], ...fields });
  return { ...homeport, hook };
}

test.each([
  ['json', 'content', 2000, { json: { content: DEFUSED, text: DEFUSED, target: { name: RUDE } } }],
  ['chat_a', 'content', 2000, { json: { content: MARKDOWN, allowed_mentions: { parse: [] } } }],
  [
    'chat_b',
    'text',
    4000,
    { json: { text: line('@everyone &lt;!channel&gt; *bold* 日本語 &amp; [a](b)') } },
  ],
  ['chat_c', 'text', 4000, { json: { text: MARKDOWN } }],
  [
    'messenger_a',
    'text',
    4096,
    { path: '/bot12:bot-key/sendMessage', json: { chat_id: '-100', text: DEFUSED } },
  ],
  [
    'push_a',
    undefined,
    4095,
    { text: PLAIN, headers: { title, tags: 'item.created', authorization: 'Bearer tk_ntfy' } },
  ],
  [
    'push_b',
    'message',
    4000,
    {
      path: '/hook/message',
      headers: { 'x-gotify-key': 'gotify-key' },
      json: { title, message: PLAIN },
    },
  ],
  [
    'push_c',
    'message',
    1024,
    { path: '/1/messages.json', json: { token: 'appkey', user: 'userkey', title, message: PLAIN } },
  ],
  ['aggregator', 'body', 4000, { json: { title, body: PLAIN } }],
])('%s gets harmless text, cut to its limit', async (kind, field, limit, expected) => {
  const { receiver, happen } = await startWith(kind);
  await happen([RUDE, LONG]);
  const [rude, long] = receiver.posts;
  expect(rude).toMatchObject(expected);

  const text = field ? long.json[field] : long.text;
  const size = field ? text.length : long.bytes.length;
  expect(limit - size).toBeOneOf([0, 1, 2, 3, 4]);
  expect(text).toMatch(/: (😀|&amp;|&|\\_|_)+…$/u);
  if (kind === 'chat_b') expect(text).not.toMatch(/&(?!amp;)/);
});

test.each([
  ['push_a', ({ headers }) => headers.priority, ['3', '4', '4']],
  ['push_b', ({ json }) => json.priority, [5, 8, 5]],
  ['push_c', ({ json }) => json.priority, [0, 1, 0]],
  ['aggregator', ({ json }) => json.type, ['info', 'failure', 'warning']],
])('%s ranks news, a failure and a refused sign-in', async (kind, rankOf, ranks) => {
  const { receiver, happen } = await startWith(kind);
  for (const action of ['item.created', 'refresh.failed', 'auth.login_failed']) {
    await happen('Alien', action);
  }
  expect(receiver.posts.map(rankOf)).toEqual(ranks);
});

test('all that needs an admin ranks as a failure', async () => {
  const { admin, receiver, happen, hook } = await startWith('aggregator');
  const { trouble } = await ok(admin.get('/api/v1/admin/webhooks/events'));
  await ok(admin.patch(hook.path, { events: trouble }));
  for (const action of trouble) await happen('Alien', action);
  expect(receiver.posts.map(({ json }) => json.type)).toEqual(trouble.map(() => 'failure'));
});

test.each([
  ['aggregator', 204, 'waiting', true],
  ['push_c', 400, 'given_up', true],
  ['push_c', 429, 'waiting', true],
  ['messenger_a', 403, 'given_up', false],
])('when %s answers %i, the delivery is %s', async (kind, answer, status, enabled) => {
  const { admin, receiver, happen, hook, logOf } = await startWith(kind);
  receiver.answer = answer;
  await happen('Alien');
  expect(await logOf(hook)).toMatchObject([{ status }]);
  expect((await ok(admin.get(DESTINATIONS))).items).toMatchObject([{ enabled }]);
});

test('a name and password in an address travel as a header', async () => {
  const { receiver, happen, addDestination } = await startNotifying();
  await addDestination({ kind: 'Apprise', address: `http://ada:p%40ss@${receiver.host}/notify/k` });
  await happen('Alien');
  expect(receiver.posts).toMatchObject([
    { path: '/notify/k', headers: { authorization: `Basic ${btoa('ada:p@ss')}` } },
  ]);
});

test.each([
  [451, 'waiting'],
  [550, 'given_up'],
])('after a mail server answers %i, the delivery is %s', async (code, status) => {
  const server = createServer((socket) => {
    socket.on('error', () => {}).write('220 Ready\r\n');
    socket.on('data', (said) => socket.write(/^RCPT/.test(said) ? `${code} No\r\n` : '250 OK\r\n'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { admin, happen, addDestination, logOf } = await startNotifying();
  const { port } = server.address();
  const mailServer = { host: '127.0.0.1', port, security: 'none', from: 'port@example.org' };
  await ok(admin.put(`${SITE_CHANNELS}/email`, { mailServer }));
  const hook = await addDestination({ kind: 'email', recipient: 'ada@example.org' });
  await happen('Alien');
  expect(await logOf(hook)).toMatchObject([{ status, error: `The mail server answered ${code}.` }]);
});

test.each(['tls', 'starttls'])(
  'mail goes by %s, and only to a trusted server',
  async (security) => {
    const host = 'mail.example.org';
    const { certificate: cert, key, ca } = await ownersCertificate([host]);
    let heard = '';
    const secure = (plain) => {
      const socket = new TLSSocket(plain, { isServer: true, cert, key }).on('error', () => {});
      return socket.on('data', (said) => {
        heard += said;
        if (/^DATA/.test(said)) socket.write('354 Go on\r\n');
        else if (/^(EHLO|MAIL|RCPT)|\.\r\n$/.test(said)) socket.write('250 OK\r\n');
      });
    };
    const server = createServer(async (socket) => {
      socket.on('error', () => {});
      if (security === 'tls') return secure(socket).write('220 Ready\r\n');
      for (const line of ['220 Ready', '250-Hello\r\n250 STARTTLS']) {
        socket.write(`${line}\r\n`);
        await once(socket, 'data');
      }
      socket.write('220 Go ahead\r\n');
      secure(socket);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const { admin, addDestination, set } = await startNotifying({
      resolveHost: async () => ['127.0.0.1'],
    });
    const mailServer = { host, port: server.address().port, security, from: 'port@example.org' };
    await ok(admin.put(`${SITE_CHANNELS}/email`, { mailServer }));
    const { path } = await addDestination({ kind: 'email', recipient: 'ada@example.org' });
    expect((await ok(admin.post(`${path}/test`))).error).toContain('certificate');
    expect(heard).toBe('');
    await set({ 'network.extraAuthorities': ca });
    expect(await ok(admin.post(`${path}/test`))).toMatchObject({ delivered: true });
    expect(heard).toContain('Subject: A test from Homeport');
  },
);

test('a mail server that trickles its answer is hung up on', async () => {
  const server = createServer((socket) => {
    socket.on('error', () => {}).write('220 Ready\r\n');
    const trickle = setInterval(() => socket.write('250-Still here\r\n'), 100);
    socket.resume().on('close', () => clearInterval(trickle));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { admin, happen, addDestination, logOf, set } = await startNotifying();
  await set({ 'notifications.answerSeconds': 1 });
  const { port } = server.address();
  const mailServer = { host: '127.0.0.1', port, security: 'none', from: 'port@example.org' };
  await ok(admin.put(`${SITE_CHANNELS}/email`, { mailServer }));
  const hook = await addDestination({ kind: 'email', recipient: 'ada@example.org' });
  await happen('Alien');
  expect(await logOf(hook)).toMatchObject([
    { status: 'waiting', error: expect.stringContaining('not finished after 4 seconds') },
  ]);
  await once(server.close(), 'close');
});
