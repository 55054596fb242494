// @ts-check
// Plain JavaScript, since the launcher asks what is stale before it has a Node that reads TypeScript.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What each folder of `dist` is made from, besides the common sources and the shared files. */
const sourcesByTarget = {
  server: ['server', 'migrations', 'resources'],
  workers: ['workers'],
  main: ['main'],
  renderer: ['renderer', 'resources', 'vite.config.ts'],
};
const commonSources = ['package.json', 'npm-shrinkwrap.json', 'tsconfig.json', 'scripts/compile'];

/** @typedef {keyof typeof sourcesByTarget} Target */

export const targets = /** @type {Target[]} */ (Object.keys(sourcesByTarget));

/** @type {(root: string, folder: string) => string[]} */
const filesIn = (root, folder) =>
  readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isFile() ? path : filesUnder(root, path);
    });

/** @type {(root: string, path: string) => string[]} */
function filesUnder(root, path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isDirectory() ? filesIn(root, path) : [path];
}

/**
 * A digest of a target's sources. It goes by content, as npm and git both rewrite file times.
 * @type {(root: string, target: Target) => string}
 */
export function fingerprint(root, target) {
  const files = [
    ...[...commonSources, ...sourcesByTarget[target]].flatMap((path) => filesUnder(root, path)),
    ...filesUnder(root, 'server').filter((file) => file.endsWith('.shared.ts')),
  ];
  const digest = createHash('sha256');
  for (const file of files.sort()) {
    const content = readFileSync(join(root, file));
    digest.update(`${file}\0${content.length}\0`).update(content);
  }
  return digest.digest('hex');
}

/** @type {(root: string, target: Target) => string} */
const stampFile = (root, target) => join(root, 'dist', `${target}.stamp`);

/** @type {(root: string, target: Target) => boolean} */
function isFresh(root, target) {
  const stamp = stampFile(root, target);
  if (!existsSync(stamp) || !existsSync(join(root, 'dist', target))) return false;
  return readFileSync(stamp, 'utf8') === fingerprint(root, target);
}

/** @type {(root: string) => Target[]} */
export function staleTargets(root) {
  return targets.filter((target) => !isFresh(root, target));
}

/**
 * Runs a build and records what it was made from. One that is cut short leaves no record.
 * @type {(root: string, target: Target, build: () => Promise<unknown>) => Promise<void>}
 */
export async function buildAndStamp(root, target, build) {
  const sources = fingerprint(root, target);
  rmSync(stampFile(root, target), { force: true });
  await build();
  writeFileSync(stampFile(root, target), sources);
}
