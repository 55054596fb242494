import { globSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '../..');
const SOURCES = '{main,migrations,renderer,scripts,server,workers}/**/*.{js,ts,tsx}';
const IMPORT = /^(?:import|export) (?:[^;'=]* from )?'(\.[^']+)'/gm;

const importsOf = (file, text) =>
  [...text.matchAll(IMPORT)].map(([, path]) => posix.join(posix.dirname(file), path));

function cyclesIn(texts) {
  const cycles = [];
  const seen = new Set();
  function walk(file, trail) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of importsOf(file, texts[file] ?? '')) walk(next, [...trail, file]);
  }
  for (const file of Object.keys(texts)) walk(file, []);
  return cycles;
}

test('a cycle is found through imports, types and re-exports', () => {
  const texts = {
    'a/a.ts': "import {\n  b,\n} from '../b.ts';",
    'b.ts': "import type { C } from './c.ts';",
    'c.ts': "export * from './a/a.ts';",
  };
  expect(cyclesIn(texts)).toEqual(['a/a.ts → b.ts → c.ts → a/a.ts']);
});

test('no source file imports itself by way of others', () => {
  const files = globSync(SOURCES, { cwd: root }).map((file) => file.replaceAll('\\', '/'));
  expect(files).toContain('server/app.ts');
  const texts = files.map((file) => [file, readFileSync(join(root, file), 'utf8')]);
  expect(cyclesIn(Object.fromEntries(texts))).toEqual([]);
});
