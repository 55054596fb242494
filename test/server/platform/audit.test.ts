import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';

const AUDIT = '/api/v1/admin/audit';
const addKey = (client, name) => ok(client.post('/api/v1/me/api-keys', { name }));

test('the trail is filtered by actor, target, action, address and time', async () => {
  const { admin, addUser, clock } = await startSetUp();
  const member = await addUser('member');
  clock.advance(DAY_MS);
  const { id } = await addKey(admin, 'First');
  clock.advance(DAY_MS);
  await addKey(member, '50% second');

  async function found(query) {
    const { items } = await ok(admin.get(`${AUDIT}?action=api_key.&ip=127.0.0.1&${query}`));
    return items.map(({ target }) => target.name).join();
  }
  for (const query of ['actor=MEM', `actor=${member.id}`, 'target=%25', 'from=2031-05-08']) {
    expect(await found(query), query).toBe('50% second');
  }
  for (const query of [`target=api_key:${id}`, 'to=2031-05-07', 'to=2031-05-08 13:59+02:00']) {
    expect(await found(query.replace(' ', '%20')), query).toBe('First');
  }
  expect(await found('target=api_key')).toBe('50% second,First');
});

test.each(['07/05/2031', '2031-13-01', '2031-02-30', '2031-05-07T25:00'])(
  'the time %s is refused, not guessed at',
  async (time) => {
    const { admin } = await startSetUp();
    expect(await outcome(admin.get(`${AUDIT}?from=${time}`))).toBe('400 invalid_input');
  },
);

test("the export opens in a spreadsheet with people's text as text", async () => {
  const { admin, files } = await startSetUp();
  for (const name of ['=1+1', 'a;=2', 'Zoë, "home"']) await addKey(admin, name);
  const { headers, bytes } = await admin.get(`${AUDIT}.csv?ip=127.0.0.1`);
  expect(headers['content-disposition']).toContain('homeport-audit.csv');

  const [header, ...rows] = bytes.toString().split('\r\n');
  expect(header).toBe('\ufefftime,action,actor,ip,target_type,target_id,target,detail');
  const start = /^2031-05-06T12:00:00.000Z,api_key.created,admin,127.0.0.1,api_key,\d+,/;
  const targets = rows.map((row) => row.replace(start, '').split(',"{')[0]);
  expect(targets).toEqual(['"Zoë, ""home"""', '"a;=2"', "'=1+1", '']);
  await expect.poll(files, { timeout: 20_000 }).toEqual([]);
});

test('old entries are swept, but never the newest 10,000', async () => {
  const { ctx, admin, runJobs } = await startSetUp();
  const total = async () => (await ok(admin.get(AUDIT))).total;
  const entry = await ctx.db.selectFrom('auditEntries').selectAll().executeTakeFirst();
  const copies = Array(1000).fill({ ...entry, id: undefined });
  for (let batch = 0; batch < 10; batch += 1) {
    await ctx.db.insertInto('auditEntries').values(copies).execute();
  }
  expect(await ok(admin.get(`${AUDIT}?limit=10&action=${entry.action}`))).toMatchObject({
    total: 1010,
    totalIsExact: false,
  });

  await runJobs(364 * DAY_MS);
  expect(await total()).toBeGreaterThan(10_000);
  await runJobs(2 * DAY_MS);
  expect(await total()).toBe(10_000);
});
