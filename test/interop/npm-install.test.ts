import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { fdroidserverNeeds } from '../support/fdroidserver.ts';
import { PASSWORD } from '../support/homeport.ts';
import { checkout } from '../support/launcher.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { execute, expectToServe } from '../support/packages.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnCommand } from '../support/server-process.ts';

const INSTALL_TIMEOUT_MS = 600_000;

// The libraries come from the cache that installing the checkout has filled. What `npm test` says
// of the checkout's own settings is left out, since an owner's npm has none of them.
const npmEnv = {
  ...process.env,
  npm_config_ignore_scripts: undefined,
  npm_config_local_prefix: undefined,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
};

/** Installs the command as the manual says, and gives a way to start it on new data. */
async function install(source) {
  const prefix = scratchFolder();
  const args = ['install', '--global', '--prefix', prefix, source];
  await execute('npm', args, { cwd: prefix, env: npmEnv });

  const cache = scratchFolder();
  return async () => {
    const env = {
      ...npmEnv,
      XDG_CACHE_HOME: cache,
      HOMEPORT_DATA_DIR: scratchFolder(),
      HOMEPORT_ADMIN_USERNAME: 'admin',
      HOMEPORT_ADMIN_PASSWORD: PASSWORD,
    };
    const started = await spawnCommand([join(prefix, 'bin/homeport')], env);
    onTestFinished(() => started.stop());
    return started;
  };
}

/** A repository with one commit: the checkout as it stands, without what git ignores. */
async function repositoryOfCheckout() {
  const folder = scratchFolder();
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
  const git = (...args) => execute('git', [...author, '--git-dir', folder, ...args]);
  await git('init', '--bare');
  await git('--work-tree', checkout, 'add', '--all', checkout);
  await git('--work-tree', checkout, 'commit', '--no-gpg-sign', '--quiet', '--message', 'Homeport');
  return `git+${pathToFileURL(folder)}`;
}

describeNeeding([program('git'), ...fdroidserverNeeds], 'the installed homeport command', () => {
  const slow = { timeout: INSTALL_TIMEOUT_MS };

  test('from the packed tarball serves a signed index, with nothing to build', slow, async () => {
    const folder = scratchFolder();
    const args = ['pack', '--silent', '--pack-destination', folder];
    const { stdout } = await execute('npm', args, { cwd: checkout, env: npmEnv });
    const start = await install(join(folder, stdout.trim()));

    const started = await start();
    await expectToServe(started);
    expect(started.output()).not.toContain('Building');
  });

  test('from a git URL builds itself once, and serves an index @thorough', slow, async () => {
    const start = await install(await repositoryOfCheckout());

    const first = await start();
    await expectToServe(first);
    expect(first.output()).toContain('Building Homeport once');

    const second = await start();
    expect(second.url).toBeDefined();
    expect(second.output()).not.toContain('Building');
  });
});
