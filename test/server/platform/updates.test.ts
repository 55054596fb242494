import { expect, test } from 'vitest';
import { apiAddressOf, isNewer } from '../../../server/platform/system/releases.ts';
import { HOUR_MS } from '../../../server/platform/units.shared.ts';
import { version } from '../../../server/platform/version.ts';
import { ok } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { failWith, startRemote } from '../../support/sources.ts';

const LATEST = '/repos/harbour/homeport/releases/latest';
const release = (tag_name, fields = {}) => ({
  id: 1,
  tag_name,
  name: null,
  html_url: `https://forge.example/harbour/homeport/releases/tag/${tag_name}`,
  published_at: '2031-05-01T09:30:00Z',
  draft: false,
  prerelease: false,
  assets: [],
  ...fields,
});

async function startWithForge() {
  const [homeport, forge] = await Promise.all([startSetUp(), startRemote()]);
  const { admin } = homeport;
  return {
    ...homeport,
    forge,
    repository: { 'updates.repositoryUrl': `${forge.url}/repos/harbour/homeport/` },
    read: () => ok(admin.get('/api/admin/system/update')),
    check: () => ok(admin.post('/api/admin/system/update/check')),
  };
}

test('nothing is asked until the owner allows it, and then once an hour', async () => {
  const { admin, clock, forge, repository, configure, read, check } = await startWithForge();
  forge.answers.set(LATEST, release('v99.1.0'));
  expect(await ok(admin.get('/api/admin/system/version'))).toMatchObject({
    version,
    electron: null,
  });
  expect((await read()).status).toBe('no_repository');
  await configure(repository);
  expect([(await read()).status, (await check()).status]).toEqual(['not_allowed', 'not_allowed']);
  expect(forge.calls).toEqual([]);

  await configure({ 'updates.check': true });
  expect(await read()).toMatchObject({
    status: 'available',
    currentVersion: version,
    latest: { version: '99.1.0', publishedAt: '2031-05-01T09:30:00.000Z' },
  });
  forge.answers.set(LATEST, release(version));
  expect((await read()).status).toBe('available');
  clock.advance(HOUR_MS);
  expect((await read()).status).toBe('current');
  expect(forge.calls).toEqual([LATEST, LATEST]);
});

test('each way that the repository can fail is told apart', async () => {
  const { forge, repository, configure, check } = await startWithForge();
  await configure({ ...repository, 'updates.check': true });
  for (const [answer, problem] of [
    [undefined, 'no such repository, or no release'],
    [failWith(403, '{}', { 'x-ratelimit-remaining': '0' }), 'asked too often'],
    [failWith(502), 'status 502'],
    [Buffer.from('<!doctype html>'), 'did not answer with a release'],
    [release('nightly'), 'nightly, has no version'],
  ]) {
    forge.answers.set(LATEST, answer);
    expect(await check()).toMatchObject({
      status: 'failed',
      problem: expect.stringContaining(problem),
    });
  }
  forge.answers.set(LATEST, release('v99.0', { html_url: 'javascript:1', published_at: null }));
  expect((await check()).latest).toEqual({ version: '99.0', url: null, publishedAt: null });
});

test.each([
  ['1.10.0', '1.9.9', true],
  ['1.2', '1.2.0', false],
  ['1.2.0', '1.2.0-rc.1', true],
  ['1.2.0-rc.1', '1.2.0', false],
  ['0.9.9', '1.0.0', false],
])('%s is newer than %s: %s', (one, other, expected) => {
  expect(isNewer(one, other)).toBe(expected);
});

test.each(['', '.git', '/releases'])('a page on GitHub ending in "%s" names its API', (end) => {
  expect(apiAddressOf(`https://github.com/a/b.c${end}`)).toBe('https://api.github.com/repos/a/b.c');
});
