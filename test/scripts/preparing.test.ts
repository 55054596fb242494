import { existsSync, mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { buildAndStamp, staleTargets, targets } from '../../scripts/compile/freshness.js';
import { hasDependencies } from '../../scripts/launcher/dependencies.js';
import { makeWhole } from '../../scripts/launcher/folders.js';
import { doOnce } from '../../scripts/launcher/lock.js';
import { scratchFolder } from '../support/scratch.ts';

function write(root, path, content = '') {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

describe('what is built again', () => {
  async function builtProject() {
    const root = scratchFolder();
    write(root, 'server/app.ts', 'first');
    for (const target of targets) {
      await buildAndStamp(root, target, async () => write(root, `dist/${target}/index.js`));
    }
    return root;
  }

  test.each([
    ['server/app.ts', ['server']],
    ['migrations/new.ts', ['server']],
    ['workers/tasks.ts', ['workers']],
    ['main/index.ts', ['main']],
    ['vite.config.ts', ['renderer']],
    ['server/platform/units.shared.ts', targets],
    ['npm-shrinkwrap.json', targets],
    ['test/some.test.ts', []],
  ])('after a change to %s: %j', async (path, stale) => {
    const root = await builtProject();
    write(root, path, 'other');
    expect(staleTargets(root)).toEqual(stale);
  });

  test('what a linked folder holds', async () => {
    const root = await builtProject();
    write(root, 'elsewhere/more.ts');
    symlinkSync(join(root, 'elsewhere'), join(root, 'server/linked'));
    expect(staleTargets(root)).toEqual(['server']);
  });

  test('a build that failed or was deleted, but no file that was only touched', async () => {
    const root = await builtProject();
    utimesSync(join(root, 'server/app.ts'), 0, 0);
    rmSync(join(root, 'dist/workers'), { recursive: true });
    await expect(buildAndStamp(root, 'main', () => Promise.reject(new Error()))).rejects.toThrow();
    expect(staleTargets(root)).toEqual(['workers', 'main']);
  });
});

describe('node_modules', () => {
  const express = (version) => ({ 'node_modules/express': { version } });

  function project(installed) {
    const root = scratchFolder();
    const foreign = { 'node_modules/fsevents': { version: '2.0.0', optional: true } };
    const packages = { '': { version: '0.1.0' }, ...express('5.0.0'), ...foreign };
    write(root, 'npm-shrinkwrap.json', JSON.stringify({ packages }));
    write(root, 'node_modules/express/package.json');
    if (installed) {
      write(root, 'node_modules/.package-lock.json', JSON.stringify({ packages: installed }));
    }
    return root;
  }

  test.each([
    ['is kept when it matches the lock file', express('5.0.0'), true],
    ['is kept with extras', { ...express('5.0.0'), 'node_modules/extra': {} }, true],
    ['is stale with another version', express('4.0.0'), false],
    ['is stale without a package', {}, false],
    ['is stale after an install that was cut short', undefined, false],
  ])('%s', (_title, installed, expected) => {
    expect(hasDependencies(project(installed))).toBe(expected);
  });
});

describe('a folder in the cache', () => {
  function make(folder, fill) {
    return doOnce(
      `${folder}.lock`,
      () => !existsSync(folder),
      () => makeWhole(folder, fill),
    );
  }

  test('is made once when two want it at once', async () => {
    const folder = join(scratchFolder(), 'node');
    let fills = 0;
    const fill = async (partial) => write(partial, `fill-${++fills}`, await sleep(50, ''));
    await Promise.all([make(folder, fill), make(folder, fill)]);
    expect([fills, existsSync(join(folder, 'fill-1'))]).toEqual([1, true]);
  });

  test('is made afresh after a launcher was killed halfway', async () => {
    const folder = join(scratchFolder(), 'node');
    write(`${folder}.partial`, 'half');
    mkdirSync(`${folder}.lock`);
    utimesSync(`${folder}.lock`, 0, 0);

    await make(folder, async (partial) => write(partial, 'whole'));
    expect(['half', 'whole'].map((name) => existsSync(join(folder, name)))).toEqual([false, true]);
  });
});
