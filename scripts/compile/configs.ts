import http from 'node:http';
import type { InlineConfig, Plugin, Rolldown } from 'vite';
import type { Target } from './freshness.js';

// Piscina looks for its worker beside itself, and better-sqlite3 for its binary.
const NEVER_BUNDLED = ['piscina', 'better-sqlite3', 'electron'];

/** V8 keeps a file's source in memory, and at twice the size if one character needs two bytes. */
const oneByteSource: Rolldown.Plugin = {
  name: 'one-byte-source',
  generateBundle(_options, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'chunk') continue;
      file.code = file.code.replace(
        /[\u0100-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
    }
  },
};

/** An import of `node:http` reads its getters too, and one of them loads 9 MB of unused client. */
const httpWithoutGetters: Plugin = {
  name: 'http-without-getters',
  enforce: 'pre',
  resolveId: (id, _importer, { kind }) =>
    id === 'node:http' && kind === 'import-statement' ? '\0http' : null,
  load(id) {
    if (id !== '\0http') return null;
    const members = Object.entries(Object.getOwnPropertyDescriptors(http));
    const names = members.filter(([, member]) => !('get' in member)).map(([name]) => name);
    return `const http = process.getBuiltinModule('node:http');
      export default http;
      export const { ${names.join()} } = http;`;
  },
};

/** Libraries are bundled, because a process that loads one file of them starts sooner and smaller. */
function forNode(target: Target, input: string[], output?: Rolldown.OutputOptions): InlineConfig {
  return {
    configFile: false,
    envDir: false,
    publicDir: false,
    plugins: [oneByteSource, httpWithoutGetters],
    ssr: { noExternal: true, external: NEVER_BUNDLED },
    build: {
      ssr: true,
      target: 'node24',
      outDir: `dist/${target}`,
      rolldownOptions: {
        input,
        // Comments would stay in memory for as long as the process runs.
        output: { chunkFileNames: 'chunks/[name]-[hash].js', comments: false, ...output },
      },
    },
  };
}

export const configs: Record<Target, InlineConfig> = {
  server: forNode('server', ['server/cli.ts', 'server/utility-process.ts']),
  // One file, which an installed app keeps outside its archive. Each task still runs on first use.
  workers: forNode('workers', ['workers/tasks.ts'], { codeSplitting: false }),
  main: forNode('main', ['main/index.ts']),
  renderer: { configFile: 'vite.config.ts' },
};
