// @ts-check
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from './children.js';
import { readJson } from './folders.js';
import { say } from './report.js';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} LockedPackages */

// Given as flags, which beat the owner's own settings, and because npm packs no .npmrc.
const NPM_FLAGS = ['--global=false', '--ignore-scripts', '--no-audit', '--no-fund'];

/**
 * npm writes this record last, so an install that was cut short has none.
 * @param {string} root
 */
const installRecord = (root) => join(root, 'node_modules/.package-lock.json');

/** @param {string} root */
export function hasDependencies(root) {
  if (!existsSync(installRecord(root))) return false;
  /** @type {LockedPackages} */
  const installed = readJson(installRecord(root)).packages;
  /** @type {LockedPackages} */
  const locked = readJson(join(root, 'npm-shrinkwrap.json')).packages;
  return Object.entries(locked).every(([path, { version, optional }]) => {
    // The entry with no path is Homeport itself. Optional packages are mostly for other systems.
    if (path === '' || (optional && !installed[path])) return true;
    return installed[path]?.version === version && existsSync(join(root, path));
  });
}

/** @type {(root: string, args: string[]) => Promise<void>} */
function npm(root, args) {
  return runStep('npm', [...args, ...NPM_FLAGS], {
    cwd: root,
    shell: process.platform === 'win32',
    failure: 'npm could not install its libraries. Check the network, and start again.',
  });
}

/** @param {string} root */
export function installDependencies(root) {
  say('Installing the libraries…');
  // `npm ci` would throw away what is already right, Electron's downloaded binary included.
  const command = existsSync(installRecord(root)) ? ['install', '--no-save'] : ['ci'];
  // The build needs the development dependencies, whatever NODE_ENV says.
  return npm(root, [...command, '--include=dev', '--include=optional']);
}

/** @param {string} root */
export const removeBuildTools = (root) => npm(root, ['prune', '--omit=dev', '--no-save']);
