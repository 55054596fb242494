// @ts-check
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { runStep } from './children.js';
import { cacheDir, makeWhole } from './folders.js';
import { doOnce } from './lock.js';
import { LaunchError, say } from './report.js';

const NODE_MAJOR = 24;
const runningMajor = Number.parseInt(process.versions.node);

export const isLaterNode = runningMajor > NODE_MAJOR;

const isWindows = process.platform === 'win32';
const searchPath = () => (process.env.PATH ?? '').split(delimiter);

const advice = `It needs Node.js ${NODE_MAJOR} or later, and this is ${process.version}. Install a newer one from https://nodejs.org`;

function findMicromamba() {
  const onPath = searchPath().map((folder) =>
    join(folder, isWindows ? 'micromamba.exe' : 'micromamba'),
  );
  // micromamba's installer may leave only a shell function, and this variable.
  return [...onPath, process.env.MAMBA_EXE ?? ''].find(existsSync);
}

/** @param {string} prefix */
async function fetchNode(prefix) {
  const micromamba = findMicromamba();
  if (!micromamba) {
    throw new LaunchError(`${advice}, or install micromamba and Homeport will fetch its own.`);
  }
  say(`Fetching Node.js ${NODE_MAJOR} from conda-forge into ${prefix}…`);
  await makeWhole(prefix, (partial) => {
    const where = ['--prefix', partial, '--relocate-prefix', prefix];
    const what = ['--override-channels', '--channel', 'conda-forge', `nodejs=${NODE_MAJOR}`];
    return runStep(micromamba, ['create', '--yes', '--quiet', ...where, ...what], {
      failure: `${advice}, since micromamba could not fetch it.`,
    });
  });
}

async function cachedNode() {
  const prefix = join(cacheDir, `node-${NODE_MAJOR}`);
  const node = join(prefix, isWindows ? 'node.exe' : 'bin/node');
  await doOnce(
    `${prefix}.lock`,
    () => !existsSync(node),
    () => fetchNode(prefix),
  );
  return node;
}

/** Finds a Node that is new enough, and puts it first on the PATH of every program started later. */
export async function useNode() {
  const node = runningMajor >= NODE_MAJOR ? process.execPath : await cachedNode();
  process.env.PATH = [dirname(node), ...searchPath()].join(delimiter);
  return node;
}
