import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'vitest';

/** The folder of outside test files, which lies beside the checkout. */
export const sharedDir = join(import.meta.dirname, '../../../shared');

export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The system's own, which is the one that sees Debian's modules. */
export const PYTHON = '/usr/bin/python3';
const succeeds = (command, ...args) => spawnSync(command, args).status === 0;

/** Each of these gives the name of what is missing, or nothing. */
export const program = (name) => (findProgram(name) ? undefined : name);
export const sharedFile = (path) => (existsSync(join(sharedDir, path)) ? undefined : path);
export const pythonModule = (name) =>
  succeeds(PYTHON, '-c', `import ${name}`) ? undefined : `python3-${name}`;
export const networkNamespaces = () =>
  succeeds('unshare', '-rn', 'true') ? undefined : 'network namespaces';

/**
 * A suite that depends on outside programs or files. Without them it is skipped by name,
 * except in CI, where a skip would hide a missing install step.
 */
export function describeNeeding(needs, title, suite) {
  const missing = needs.filter(Boolean).join(', ');
  if (!missing) return describe(title, suite);
  if (process.env.CI !== 'true') return test.skip(`${title} (needs ${missing})`, () => {});
  return test(title, () => {
    throw new Error(`This suite needs ${missing}.`);
  });
}
