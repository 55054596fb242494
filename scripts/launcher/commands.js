// @ts-check
import { join } from 'node:path';
import { readCommandLine } from '../../server/command-line.js';
import { exitCodeOf, startChild } from './children.js';
import { runDesktop } from './desktop.js';
import { manifest, packageRoot, readJson } from './folders.js';
import { isLaterNode, useNode } from './node.js';
import { installIfStale, prepareApp } from './prepare.js';
import { say } from './report.js';
import { stopping } from './stopping.js';

/** @typedef {(args: string[]) => Promise<number>} Command */

const SERVER_NODE_FLAGS = [
  // A smaller young generation, and one thread to help V8 in place of four, keep memory low.
  '--max-semi-space-size=2',
  '--v8-pool-size=1',
  // Or one burst of waiting requests makes V8 take all later ones for long-lived, which is slow.
  '--no-allocation-site-pretenuring',
  // Frees a download's spent chunks sooner. A later Node may not know it, and would then not start.
  ...(isLaterNode ? [] : ['--scavenger-max-new-space-capacity-mb=2']),
];
// With an arena for each thread, glibc keeps what the workers have freed.
const SERVER_VARIABLES = { MALLOC_ARENA_MAX: '2' };

async function prepare() {
  const node = await useNode();
  return { node, root: await prepareApp(node) };
}

/** @type {(app: { node: string, root: string }, args: string[]) => Promise<number>} */
function runHeadless({ node, root }, args) {
  const cli = join(root, 'dist/server/cli.js');
  const line = [...SERVER_NODE_FLAGS, cli, ...args];
  const env = { ...SERVER_VARIABLES, ...process.env };
  // The launcher's own 25 MB are saved, unless it has npm to watch or its Node cannot make way.
  if (process.platform !== 'win32' && !process.env.npm_lifecycle_event) {
    stopping.throwIfAborted();
    process.execve?.(node, [node, ...line], env);
  }
  return exitCodeOf(startChild(node, line, { env }));
}

/** @type {(node: string, args: string[], variables?: object) => Promise<number>} */
const runInCheckout = (node, args, variables) =>
  exitCodeOf(startChild(node, args, { cwd: packageRoot, env: { ...process.env, ...variables } }));

/** @type {(library: string, bin?: string) => string} */
function binOf(library, bin = library) {
  const folder = join(packageRoot, 'node_modules', library);
  const bins = readJson(join(folder, 'package.json')).bin;
  return join(folder, typeof bins === 'string' ? bins : bins[bin]);
}

/**
 * A tool that reads the sources, and so needs no build.
 * @type {(library: string, bin: string, ...fixedArgs: string[]) => Command}
 */
function sourceTool(library, bin, ...fixedArgs) {
  return async (args) => {
    const node = await useNode();
    await installIfStale();
    return runInCheckout(node, [binOf(library, bin), ...fixedArgs, ...args]);
  };
}

/** @type {Record<string, Command>} */
export const commands = {
  async start(args) {
    const { headless, dataDir } = readCommandLine(args, manifest.version);
    const app = await prepare();
    if (headless) return runHeadless(app, args);

    const outcome = await runDesktop(app, dataDir);
    if ('exitCode' in outcome) return outcome.exitCode;
    say(`${outcome.obstacle}\nHomeport runs without its window. Use a browser instead.`);
    return runHeadless(app, args);
  },

  async homeport(args) {
    readCommandLine(args, manifest.version);
    return runHeadless(await prepare(), args);
  },

  async compile() {
    await prepare();
    return 0;
  },

  async test(args) {
    const { node } = await prepare();
    return runInCheckout(node, [binOf('vitest'), 'run', ...args]);
  },

  async 'test:all'(args) {
    const { node } = await prepare();
    return runInCheckout(node, [binOf('vitest'), 'run', ...args], { TESTS_IN_FULL: 'true' });
  },

  async 'test:faults'(args) {
    const { node } = await prepare();
    const line = [binOf('vitest'), 'run', '--project', 'faults', ...args];
    return runInCheckout(node, line, { FAULTS_IN_FULL: 'true' });
  },

  async bench(args) {
    const { node } = await prepare();
    return runInCheckout(node, ['test/bench/run.ts', ...args]);
  },

  async package(args) {
    const { node } = await prepare();
    return runInCheckout(node, ['scripts/package/index.ts', ...args]);
  },

  lint: sourceTool('eslint', 'eslint', '.'),
  typecheck: sourceTool('typescript', 'tsc'),
  format: sourceTool('prettier', 'prettier', '--write', '.'),
  'format:check': sourceTool('prettier', 'prettier', '--check', '.'),
};
