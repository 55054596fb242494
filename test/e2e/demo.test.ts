import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { setupPath } from '../../server/platform/setup/setup-link.ts';
import {
  button,
  describeInBrowser,
  dialog,
  fill,
  flawsOf,
  focused,
  gone,
  heading,
  lanEnv,
  link,
  navigate,
  PHONE,
  radio,
  section,
  see,
  shownValue,
  startForBrowser,
  visit,
} from '../support/browser.ts';
import { Client, ok } from '../support/client.ts';
import { flawsOfDialogs, flawsOfPages, pagePaths } from '../support/every-page.ts';
import { PASSWORD, startOn } from '../support/homeport.ts';
import { signIn } from '../support/passwords.ts';
import { scratchFolder, suiteFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';

const temporary = suiteFolder();
const realData = suiteFolder();

// Filling takes seconds, so these tests share one demo, which the last of them stops.
let demo;

beforeAll(async () => {
  const env = {
    TMPDIR: temporary,
    HOMEPORT_DATA_DIR: realData,
    APP_BIND_ADDRESS: 'not an address',
  };
  const server = await spawnServer(env, { args: ['demo'] });
  expect(server.output()).toContain('ready at http://127.0.0.1:');
  const [, password] = /^The password.* is (\S+)$/m.exec(server.output());
  const anonymous = new Client(server.url);
  demo = { ...server, password, anonymous, admin: await signIn(anonymous, 'admin', password) };
});
afterAll(() => demo?.stop());

test('the demo fills all three services, and says that its accounts are samples', async () => {
  const totalOf = async (path) => (await ok(demo.admin.get(path))).total;
  expect(await totalOf('/api/v1/admin/apps')).toBe(6);
  expect(await totalOf('/api/v1/admin/works')).toBe(6);
  expect(await totalOf('/api/torrents')).toBe(11);

  const member = await signIn(demo.anonymous, 'member', demo.password);
  expect(await ok(member.get('/api/me'))).toMatchObject({ displayName: 'Sample member' });
});

test.for(['hooks.example.org', '192.0.2.1'])('the demo will not call %s', async (host) => {
  const destination = { name: 'Hook', kind: 'json', address: `https://${host}/`, enabled: false };
  const { body } = await demo.admin.post('/api/v1/admin/notifications', destination);
  expect(body.message).toContain('The demo calls nothing but 127.0.0.1');
});

async function filledPaths() {
  const [{ infoHash }] = (await ok(demo.admin.get('/api/torrents?search=keepers'))).items;
  const reset = await ok(demo.admin.post('/api/v1/admin/users/4/password-reset', {}));
  return pagePaths.map((path) =>
    path === '/reset-password'
      ? path + new URL(reset.link).hash
      : path.replace(':id', '1').replace(':hash', infoHash),
  );
}

describeInBrowser('the console', () => {
  const patient = { timeout: 600_000 };
  const visitDemo = (path, options) =>
    visit(demo, path, { host: '127.0.0.1', password: demo.password, ...options });

  test.for([
    ['a phone in light colours', { viewport: PHONE }],
    ['a desktop in dark colours @thorough', { colorScheme: 'dark' }],
  ])('has no flaw on any page or tab, on %s', patient, async ([, screen]) => {
    const paths = await filledPaths();
    const admin = await visitDemo('/admin', { as: 'admin', ...screen });
    expect(await flawsOfPages(admin, paths)).toEqual([]);
    // Only on a wide screen does Connect have a tab for each client.
    await admin.setViewportSize({ width: 1280, height: 720 });
    expect(await flawsOfPages(admin, ['/connect'])).toEqual([]);

    // These lead an admin elsewhere.
    const member = await visitDemo('/apps', { as: 'member', ...screen });
    expect(await flawsOfPages(member, ['/invites', '/admin'])).toEqual([]);
    const visitor = await visitDemo('/apps', screen);
    expect(await flawsOfPages(visitor, ['/sign-in', '/register', '/nowhere'])).toEqual([]);
  });

  test('has no flaw in the dialogs of any page, on a phone @thorough', patient, async () => {
    const admin = await visitDemo('/admin', { as: 'admin', viewport: PHONE });
    expect(await flawsOfPages(admin, await filledPaths(), flawsOfDialogs)).toEqual([]);
  });

  test('has no flaw on any page or tab while it is empty @thorough', patient, async () => {
    const page = await visit(await startForBrowser(), '/admin', {
      as: 'admin',
      expectedErrors: /status of 40[349]/,
    });
    const paths = pagePaths.map((path) =>
      path.replace(':id', '9').replace(':hash', 'a'.repeat(40)),
    );
    expect(await flawsOfPages(page, paths)).toEqual([]);
  });

  test('has no flaw in any step of the wizard, which Enter alone leads through', async () => {
    const homeport = await startOn(scratchFolder(), { env: lanEnv });
    const page = await visit(homeport, setupPath(homeport.ctx), { viewport: PHONE });
    await fill(page, { Username: 'erik', Password: PASSWORD, 'Repeat the password': PASSWORD });
    for (;;) {
      const title = await page.locator('h1').innerText();
      expect(await flawsOf(page), title).toEqual([]);
      if (title === 'Ready to go') break;
      if (title.includes('backups')) await radio(page, 'Not now').press('Enter');
      await button(page, 'Continue').press('Enter');
      await gone(heading(page, title));
    }
  });

  test('fits the navigation on a laptop’s screen, whichever fold is open @thorough', async () => {
    const page = await visitDemo('/admin', { as: 'admin', viewport: { width: 1366, height: 768 } });
    const menu = page.getByRole('navigation');
    for (const labels of [
      ['App repository', 'More', 'Proxies'],
      ['Tracker', 'My lists', 'Favourites'],
      ['Tracker admin', 'Tags'],
      ['Administration', 'People', 'Bans'],
    ]) {
      await navigate(page, ...labels);
      await heading(page, labels.at(-1)).waitFor();
      await expect.poll(() => menu.evaluate((nav) => nav.scrollHeight - nav.clientHeight)).toBe(0);
    }
  });

  test('does not warn that it listens only on this machine, as its variable asks @thorough', async () => {
    const page = await visitDemo('/admin', { as: 'admin' });
    const inGoodOrder = section(page, 'In good order');
    await see(inGoodOrder, 'Only this machine can connect, as APP_BIND_ADDRESS asks.');
    await see(inGoodOrder, 'Off, as APP_HTTPS_BIND asks.');
  });

  test('says in words that its variable leaves the port to the system @thorough', async () => {
    const page = await visitDemo('/admin/network', { as: 'admin' });
    expect(await page.locator('[data-path="network.port"]').inputValue()).toBe('Any free one');
  });

  test('opens the tab of a setting that is searched for @thorough', async () => {
    const page = await visitDemo('/admin/settings', { as: 'admin' });
    await section(page, 'Tracker').waitFor();
    await page.keyboard.press('Control+k');
    await dialog(page).getByRole('combobox').fill('storage.reserveMb');
    await page.getByRole('option').first().click();
    await focused(section(page, 'Storage').locator('[data-path="storage.reserveMb"]'));
  });

  test('takes an id that cannot be one for a thing that is missing @thorough', async () => {
    const page = await visitDemo('/admin', { as: 'admin', expectedErrors: /status of 400/ });
    for (const path of [
      '/admin/users',
      '/admin/catalogue',
      '/requests',
      '/forum/topics',
      '/users',
    ]) {
      await page.goto(`${path}/x`);
      await page.getByRole('heading', { name: /^There is no such/ }).waitFor();
    }
  });

  test('lets an admin invite a friend without an allowance @thorough', async () => {
    const page = await visitDemo('/invites', { as: 'admin' });
    await button(page, 'New invite').click();
    await button(page, 'Make the invite').click();
    expect(await shownValue(page, 'Invite link')).toContain('/register?invite=');
  });

  test('takes the keyboard from a link of the menu to its page, and closes the menu at Escape', async () => {
    const page = await visitDemo('/admin', { as: 'admin', viewport: PHONE });
    const menu = page.getByRole('navigation');
    await button(page, 'Menu').press('Enter');
    await button(menu, 'Administration').press('Enter');
    await button(menu, 'People').press('Enter');
    await link(menu, 'Users').press('Enter');
    await heading(page, 'Users').waitFor();
    await page.keyboard.press('Tab');
    await focused(button(page, 'New account'));

    await button(page, 'Menu').press('Enter');
    await menu.waitFor();
    await page.keyboard.press('Escape');
    await gone(menu);
  });
});

test('the demo leaves nothing behind, and has not touched the real data folder', async () => {
  expect(readdirSync(temporary)).toHaveLength(1);
  expect(await demo.stop('SIGINT')).toBe(0);
  expect([...readdirSync(temporary), ...readdirSync(realData)]).toEqual([]);
});

test('an ordinary start loads none of the demo', async () => {
  const printLoads = `data:text/javascript,import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });`;
  const server = await spawnServer(
    { HOMEPORT_DATA_DIR: scratchFolder() },
    { node: [process.execPath, '--import', printLoads] },
  );
  await server.stop();
  const loaded = server
    .output()
    .match(/^file:.*/gm)
    .map((url) => readFileSync(fileURLToPath(url), 'utf8'))
    .join('');
  expect(loaded.includes('Homeport is ready at')).toBe(true);
  expect(loaded.includes('Keepers of the Skerry')).toBe(false);
});
