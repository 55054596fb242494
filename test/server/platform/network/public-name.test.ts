import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import { fetchIndexV2 } from '../../../support/repository.ts';
import { networkOf } from '../../../support/tls.ts';
import { startSwarm } from '../../../support/tracker.ts';

test('one public name feeds every address, and those before it answer until they are dropped', async () => {
  const first = await startSwarm({ env: { APP_PUBLIC_URL: 'https://one.example.org' } });
  const homeport = await first.restart({ env: {} });
  const { admin, anonymous, runJobs, configure } = homeport;
  const setName = (address) => configure({ 'network.publicUrl': address });
  const answerTo = (host) => outcome(anonymous.with({ host }).get('/api/health'));
  const drop = (name) => outcome(admin.delete(`/api/v1/admin/network/former-names/${name}`));

  await setName('https://two.example.org');
  await setName('https://three.example.org');
  await runJobs(MINUTE_MS);
  const { repo } = await fetchIndexV2(anonymous);
  expect(repo.address).toBe('https://three.example.org/apprepo/repo');
  const { items } = await ok(admin.post('/api/admin/invites/generate', {}));
  expect(items[0].link).toMatch(/^https:\/\/three\.example\.org\/register/);
  const { announceUrls } = await ok(admin.get('/api/admin/debug/tracker-status'));
  expect(announceUrls.http).toBe('https://three.example.org/announce');

  const former = ['one.example.org', 'two.example.org'];
  expect((await networkOf(homeport)).former_names).toEqual(former);
  for (const name of [...former, 'homeport.local']) expect(await answerTo(name)).toBe('200');
  expect(await drop('three.example.org')).toBe('404 former_name_not_found');
  expect(await drop('ONE.example.org')).toBe('204');
  expect(await answerTo('one.example.org')).toBe('403 unknown_host');
  expect(await answerTo('two.example.org')).toBe('200');
  expect((await networkOf(homeport)).last_visit).toBeNull();
});
