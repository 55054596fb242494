import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BACKUP, PASSPHRASE } from '../../support/backups.ts';
import { ok } from '../../support/client.ts';
import { PASSWORD } from '../../support/homeport.ts';
import { CLIENT_SECRET } from '../../support/oidc.ts';
import { signIn } from '../../support/passwords.ts';
import { upload } from '../../support/repository.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { enrolTotp } from '../../support/second-factors.ts';
import { announce, announcePath, startSwarm } from '../../support/tracker.ts';
import { unzip } from '../../support/unzip.ts';

test('diagnostics hold versions, settings, jobs and logs, and no secret of any kind', async () => {
  const env = { KEYSTORE_PASSWORD: 'open "sesame"', APP_CLIENTS_BIND: '127.0.0.1:0' };
  const { ctx, clock, dataDir, admin, adminKey, anonymous, maya, hash, configure } =
    await startSwarm({ env });
  await ok(upload(admin));
  await announce(maya, hash);
  await ok(admin.put('/api/v1/admin/sources/tmdb/key', { key: 'the-key-of-a-source' }));
  const tokens = await ok(
    anonymous.post('/api/v1/auth/login', { username: 'admin', password: PASSWORD }),
  );
  const browser = await signIn(anonymous, 'admin', PASSWORD);
  const totp = await enrolTotp(browser, clock);
  await configure({
    'oidc.issuer': 'https://id.example',
    'oidc.clientId': 'homeport',
  });
  await ok(admin.put('/api/v1/admin/oidc/secret', { secret: CLIENT_SECRET }));
  await ok(admin.put(`${BACKUP}/schedule`, { folder: scratchFolder(), passphrase: PASSPHRASE }));
  const owner = await ctx.db.selectFrom('users').selectAll().executeTakeFirst();
  const stored = await ctx.db.selectFrom('settings').selectAll().execute();

  /** Those that an error's message could quote as they are. */
  const recognisable = [
    adminKey,
    maya.passkey,
    maya.torznabKey,
    tokens.access_token,
    tokens.refresh_token,
    browser.headers.cookie.split('=')[1],
    totp.secret,
    (await ok(admin.post('/api/v1/apps/1/deploy-tokens', { name: 'ci' }))).token,
    readFileSync(join(dataDir, 'master.key'), 'utf8').trim(),
    env.KEYSTORE_PASSWORD,
  ];
  const quoted = [
    ...recognisable,
    announcePath(maya.passkey, hash),
    'https://erik:hunter2@forge.example/x?api_key=in-a-query',
    'Authorization: Bearer in-a-header',
    '-----BEGIN PRIVATE KEY-----\nMIIEvQinAPemBlock\n-----END PRIVATE KEY-----',
  ].join(' and ');
  ctx.log.error({ err: new Error(quoted) }, 'a careless library');
  appendFileSync(join(dataDir, 'logs/desktop.log'), `${'old\n'.repeat(100_000)}${quoted}\n`);
  await ctx.db.updateTable('jobs').set({ traceback: quoted }).execute();

  const { headers, bytes } = await admin.get('/api/admin/system/diagnostics');
  expect(headers['content-disposition']).toContain('homeport-diagnostics-2031-05-06.zip');
  const files = Object.fromEntries(
    Object.entries(unzip(bytes)).map(([name, content]) => [name, String(content)]),
  );
  expect(JSON.parse(files['system.json']).services).toHaveLength(3);
  expect(JSON.parse(files['settings.json'])).toMatchObject({ 'desktop.askPassword': false });
  expect(JSON.parse(files['jobs.json'])[0].traceback).toContain('forge.example/x');
  expect(files['logs/homeport.log']).toContain('a careless library');
  expect(files['logs/desktop.log'].length).toBeLessThan(270_000);

  const sealed = stored
    .filter(({ key }) =>
      /^secrets\.|signingKey|authority|\.key$|clientSecret|backup\.schedule/.test(key),
    )
    .flatMap(({ value }) => value.match(/[\w+/]{30,}/g) ?? []);
  expect(sealed.length).toBeGreaterThan(3);
  const others = [
    'sesame',
    'hunter2',
    'in-a-query',
    'in-a-header',
    'inAPemBlock',
    'key-of-a-source',
    CLIENT_SECRET,
    PASSPHRASE,
  ];
  const all = Object.values(files).join('\n');
  const secrets = [...recognisable, ...sealed, ...others, PASSWORD, owner.verifier];
  expect(secrets.filter((secret) => all.includes(secret))).toEqual([]);
});
