import { join } from 'node:path';
import { build } from 'vite';
import { configs } from './configs.ts';
import { buildAndStamp, staleTargets } from './freshness.js';

const root = join(import.meta.dirname, '../..');

process.chdir(root);
// Any other value, such as a test runner's, would give the console React's development build.
process.env.NODE_ENV = 'production';

for (const target of staleTargets(root)) {
  await buildAndStamp(root, target, () => build({ ...configs[target], logLevel: 'warn' }));
}
