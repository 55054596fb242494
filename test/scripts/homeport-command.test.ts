import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { version } from '../../server/platform/version.ts';
import { Client, outcome } from '../support/client.ts';
import { makeNewerData } from '../support/data-folders.ts';
import { bareCopy, homeport } from '../support/launcher.ts';
import { expectEnded, familyOf, occupyPort } from '../support/processes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';

const serve = (env = {}) => homeport([], { HOMEPORT_DATA_DIR: scratchFolder(), ...env });

async function ending(started) {
  const { closed, output } = await started;
  return { code: await closed, output: output() };
}

describe('before anything is installed', () => {
  test.each([
    ['--version', 0, `${version}\n`],
    ['--help', 0, 'Usage: homeport [options]'],
    ['--colour', 2, "Unknown option '--colour'"],
    ['--data-dir', 2, 'argument missing'],
    ['demo --data-dir here', 2, 'does not go with demo'],
  ])('%s is answered with code %i', async (flag, code, text) => {
    const root = bareCopy();
    const output = expect.stringContaining(text);
    expect(await ending(homeport(flag.split(' '), {}, root))).toEqual({ code, output });
    expect(existsSync(join(root, 'node_modules'))).toBe(false);
  });
});

test('it serves from --data-dir, which beats the variable, and prints the setup link', async () => {
  const [given, ignored] = [scratchFolder(), scratchFolder()];
  const { url, output } = await homeport(['--data-dir', given], { HOMEPORT_DATA_DIR: ignored });
  expect(await outcome(new Client(url).get('/api/health'))).toBe('200');
  expect(output()).toContain(`${url}/admin/setup#token=`);
  expect([given, ignored].map((dir) => existsSync(join(dir, 'homeport.db')))).toEqual([
    true,
    false,
  ]);
});

test("the built server starts without loading Node's own HTTP client", async () => {
  const report = "process.on('exit', () => console.log(process.moduleLoadList.join()))";
  const node = [process.execPath, '--import', `data:text/javascript,${report}`];
  const { stop, output } = await spawnServer({ HOMEPORT_DATA_DIR: scratchFolder() }, { node });
  await stop();
  expect(output()).toContain('NativeModule _http_server');
  expect(output()).not.toContain('deps/undici');
});

describe('it says in one line why it cannot run', () => {
  async function expectRefusal(env, reason) {
    const { code, output } = await ending(serve(env));
    expect(output).toMatch(/^Homeport cannot run\. .*\n$/);
    expect(output).toContain(reason);
    expect(code).toBe(1);
  }

  test.each([
    ['HOMEPORT_ADMIN_USERNAME', 'needs HOMEPORT_ADMIN_PASSWORD'],
    ['HOMEPORT_ADMIN_PASSWORD', 'needs HOMEPORT_ADMIN_USERNAME'],
  ])('with only %s', (name, reason) => expectRefusal({ [name]: 'long-enough-for-both' }, reason));

  test('with its port taken', async () => {
    const { address, port } = await occupyPort();
    await expectRefusal({ APP_BIND_ADDRESS: address }, `Port ${port} is already in use`);
  });

  test('beside another on the same data, which keeps serving', async () => {
    const env = { HOMEPORT_DATA_DIR: scratchFolder() };
    const first = await serve(env);
    await expectRefusal(env, 'Another Homeport is already running');
    expect(await outcome(new Client(first.url).get('/api/health'))).toBe('200');
  });

  test('on newer data', async () => {
    await expectRefusal({ HOMEPORT_DATA_DIR: await makeNewerData() }, 'a newer version');
  });
});

// Under npm the launcher stays, and otherwise it makes way for the server.
const underNpm = { npm_lifecycle_event: 'serve' };

test.each([
  ['SIGINT', 0, {}],
  ['SIGTERM', 0, underNpm],
  ['SIGHUP', 0, {}],
  ['SIGKILL', null, underNpm],
])('%s to the launcher closes the database and leaves no process', async (signal, code, env) => {
  const dataDir = scratchFolder();
  const { pid, stop } = await serve({ HOMEPORT_DATA_DIR: dataDir, ...env });
  const family = familyOf(pid);
  expect(family.length > 1).toBe(env === underNpm);
  // SQLite removes this file when its last connection is closed in good order.
  const isOpen = () => existsSync(join(dataDir, 'homeport.db-wal'));
  expect(isOpen()).toBe(true);

  expect(await stop(signal)).toBe(code);
  await expectEnded(family);
  expect(isOpen()).toBe(false);
});
