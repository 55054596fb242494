import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import {
  addTorrent,
  announce,
  sendTorrent,
  startTracker,
  titlesAt,
} from '../../support/tracker.ts';

async function startWithPending() {
  const homeport = await startTracker({ env: { RATE_LIMITS: 'off' } });
  const uploader = await homeport.addMember('uploader');
  const other = await homeport.addMember('other');
  const moderator = await homeport.addMember('moderator', { isModerator: true });
  const hash = await addTorrent(uploader, 'Rope and Tackle');
  const decide = (decision, message = 'Because.') =>
    moderator.post(`/api/mod/torrents/${hash}/${decision}`, { message });
  return { ...homeport, uploader, other, moderator, hash, decide };
}

test('a pending torrent is for its uploader and the staff alone, until it is approved', async () => {
  const { uploader, other, moderator, hash } = await startWithPending();
  for (const path of ['', '/download', '/files', '/stats-history', '/moderation/messages']) {
    expect(await outcome(other.get(`/api/torrents/${hash}${path}`))).toBe('404 torrent_not_found');
    expect(await outcome(uploader.get(`/api/torrents/${hash}${path}`))).toBe('200');
  }
  expect(await titlesAt(uploader, '/api/torrents')).toEqual([]);
  expect(await titlesAt(moderator, '/api/mod/torrents/pending')).toEqual(['Rope and Tackle']);
  expect(await ok(other.post('/api/torrents/check', { infoHash: hash }))).toMatchObject({
    exists: true,
    title: null,
  });
  expect((await announce(uploader, hash, { event: 'started' })).complete).toBe(1);
  expect(await announce(other, hash)).toMatchObject({
    failure: expect.stringMatching(/moderator/),
    interval: 60,
  });

  await ok(moderator.post(`/api/mod/torrents/${hash}/approve`));
  expect(await titlesAt(other, '/api/torrents?q=rope')).toEqual(['Rope and Tackle']);
  expect(await titlesAt(moderator, '/api/mod/torrents/pending')).toEqual([]);
  expect((await announce(other, hash, { left: 1 })).peers).toHaveLength(6);
  expect(await outcome(other.get(`/api/torrents/${hash}/moderation/messages`))).toMatch(/^404/);
});

test.each([
  [[], { approve: 'accepted', 'request-changes': 'changes_requested', reject: 'rejected' }],
  [['approve'], {}],
  [['request-changes'], { approve: 'accepted', reject: 'rejected' }],
  [['reject'], { reset: 'pending' }],
])('after %j, the ways on are %j', async (earlier, ways) => {
  const { uploader, moderator } = await startWithPending();
  for (const decision of ['approve', 'request-changes', 'reject', 'reset']) {
    const hash = await addTorrent(uploader, decision);
    const decide = (name) =>
      moderator.post(`/api/mod/torrents/${hash}/${name}`, { message: 'So.' });
    for (const name of earlier) await ok(decide(name));
    const { body } = await decide(decision);
    expect(body.status ?? body.code).toBe(ways[decision] ?? 'wrong_status');
  }
});

test("the thread holds each step, and the uploader's edit answers a request for changes", async () => {
  const { uploader, moderator, hash, decide } = await startWithPending();
  const thread = `/api/torrents/${hash}/moderation/messages`;
  expect(await outcome(decide('request-changes', '  '))).toBe('400 invalid_input');
  await ok(decide('request-changes', 'Add the year.'));
  expect((await ok(uploader.post(thread, { message: 'Which?' }))).status).toBe('changes_requested');
  const edit = (client) => ok(client.patch(`/api/torrents/${hash}`, { description: 'From 1999.' }));
  expect((await edit(moderator)).status).toBe('changes_requested');
  expect((await edit(uploader)).status).toBe('pending');

  expect((await ok(moderator.get(thread))).messages).toMatchObject([
    { kind: 'staff', author: 'moderator', status: 'changes_requested', message: 'Add the year.' },
    { kind: 'user', author: 'uploader', status: null, message: 'Which?' },
    { kind: 'system', author: 'uploader', status: 'pending' },
  ]);
});

test('a rejected torrent gets back in neither by an edit nor by deleting and uploading', async () => {
  const { uploader, hash, decide } = await startWithPending();
  await ok(decide('reject'));
  expect((await announce(uploader, hash)).failure).toMatch(/rejected/);
  expect((await ok(uploader.patch(`/api/torrents/${hash}`, { title: 'New' }))).status).toBe(
    'rejected',
  );
  await ok(uploader.delete(`/api/torrents/${hash}`));
  expect((await sendTorrent(uploader, 'Rope and Tackle')).body.message).toMatch(/was rejected/);
});

test("a new tag stays out of the members' list until its torrent is accepted", async () => {
  const { admin, uploader, other, moderator, hash, decide } = await startWithPending();
  const tagsFor = async (client) =>
    (await ok(client.get('/api/tags'))).items.map(({ name }) => name);
  const setTags = (tags) => ok(uploader.put(`/api/torrents/${hash}/tags`, { tags }));
  await setTags('knots, speling, rope');
  await ok(admin.post('/api/admin/tags', { name: 'Rope' }));
  await setTags('knots');
  expect(await tagsFor(other)).toEqual(['Rope']);
  expect(await tagsFor(moderator)).toEqual(['knots', 'Rope']);

  await ok(decide('approve'));
  await setTags('sails');
  expect(await tagsFor(other)).toEqual(['knots', 'Rope', 'sails']);
});

test("whoever uploads a deleted torrent again does not read its former uploader's thread", async () => {
  const { uploader, other, hash, decide } = await startWithPending();
  const threadFor = async (client) => {
    const { messages } = await ok(client.get(`/api/torrents/${hash}/moderation/messages`));
    return messages.map(({ message }) => message);
  };
  await ok(decide('request-changes', 'Your address is in the NFO.'));
  await ok(uploader.delete(`/api/torrents/${hash}`));
  await addTorrent(other, 'Rope and Tackle');
  await ok(decide('approve', 'Thanks.'));
  expect(await threadFor(other)).toEqual(['Thanks.']);
});
