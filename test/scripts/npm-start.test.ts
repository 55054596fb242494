import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkout, launch } from '../support/launcher.ts';
import { expectEnded, familyOf, patiently } from '../support/processes.ts';
import { scratchFolder } from '../support/scratch.ts';

const start = (env, ...args) =>
  launch(['start', ...args], { HOMEPORT_DATA_DIR: scratchFolder(), ...env });

/** The variables of a machine whose Electron ends at once with these words. */
function electronSaying(words) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\necho '${words}' >&2\nexit 7\n`, {
    mode: 0o755,
  });
  return { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: folder };
}

test('--headless serves without a word about the window', async () => {
  const { output } = await start({}, '--headless');
  expect(output()).toMatch(/^Homeport is ready at /);
});

describe.runIf(process.platform === 'linux')('it says why there is no window, and serves', () => {
  async function expectFallback(env, reason) {
    const { url, output } = await start(env);
    expect(url).toBeDefined();
    await expect.poll(output, patiently).toContain(reason);
  }

  test('with no display', () => expectFallback({}, 'There is no display'));

  test('with no Electron', () => {
    const env = { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: scratchFolder() };
    return expectFallback(env, 'There is no Electron in');
  });

  test.each([
    ['The SUID sandbox helper binary was found, but is not configured correctly.', 'chmod 4755'],
    ['Missing X server or $DISPLAY', 'cannot reach the display'],
    ['error while loading shared libraries: libnss3.so: cannot open', 'system library libnss3.so'],
  ])('when Electron says "%s"', (words, reason) => expectFallback(electronSaying(words), reason));

  test('but passes any other end of the desktop app on', async () => {
    const { url, closed } = await start(electronSaying('Out of memory'));
    expect([url, await closed]).toEqual([undefined, 7]);
  });
});

test.each(['SIGTERM', 'SIGKILL'])('%s to npm itself leaves no process', async (signal) => {
  const env = {
    ...process.env,
    APP_BIND_ADDRESS: '127.0.0.1:0',
    HOMEPORT_DATA_DIR: scratchFolder(),
  };
  const args = ['start', '--no-update-notifier', '--', '--headless'];
  const npm = spawn('npm', args, { cwd: checkout, env });
  onTestFinished(() => void npm.kill());
  let output = '';
  npm.stdout.on('data', (text) => (output += text));
  await expect.poll(() => output, patiently).toContain('Homeport is ready');

  const family = familyOf(npm.pid);
  npm.kill(signal);
  await expectEnded(family);
});
