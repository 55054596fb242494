// @ts-check
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fingerprint, staleTargets, targets } from '../compile/freshness.js';
import { runStep } from './children.js';
import { hasDependencies, installDependencies, removeBuildTools } from './dependencies.js';
import { cacheDir, makeWhole, manifest, packageRoot } from './folders.js';
import { doOnce } from './lock.js';
import { say } from './report.js';

/** An installed package is npm's to change, and Node reads no TypeScript there. */
const isInstalledPackage = packageRoot.split(sep).includes('node_modules');

const checkoutLock = join(packageRoot, '.launcher-lock');

/** @type {(node: string, root: string) => Promise<void>} */
function compile(node, root) {
  say(`Building ${staleTargets(root).join(', ')}…`);
  return runStep(node, [join(root, 'scripts/compile/index.ts')], { failure: 'The build failed.' });
}

export function installIfStale() {
  return doOnce(
    checkoutLock,
    () => !hasDependencies(packageRoot),
    () => installDependencies(packageRoot),
  );
}

/** @type {(node: string, folder: string) => Promise<void>} */
async function buildCopy(node, folder) {
  const sources = ['package.json', ...manifest.files].filter((path) => path !== 'dist');
  for (const path of sources.filter((path) => existsSync(join(packageRoot, path)))) {
    await cp(join(packageRoot, path), join(folder, path), { recursive: true });
  }
  await installDependencies(folder);
  await compile(node, folder);
  await removeBuildTools(folder);
}

/** @param {string} node */
async function buildInCache(node) {
  const sources = targets.map((target) => fingerprint(packageRoot, target)).join();
  const id = createHash('sha256').update(sources).digest('hex').slice(0, 12);
  const folder = join(cacheDir, 'builds', `${manifest.version}-${id}`);
  const build = () => {
    say(`Building Homeport once, in ${folder}.`);
    return makeWhole(folder, (partial) => buildCopy(node, partial));
  };
  await doOnce(`${folder}.lock`, () => !existsSync(folder), build);
  return folder;
}

/**
 * Installs and builds whatever is missing or stale. Gives the folder that holds the built app.
 * @param {string} node
 */
export async function prepareApp(node) {
  const isStale = () => staleTargets(packageRoot).length > 0;
  if (isInstalledPackage) return isStale() ? buildInCache(node) : packageRoot;
  await installIfStale();
  await doOnce(checkoutLock, isStale, () => compile(node, packageRoot));
  return packageRoot;
}
