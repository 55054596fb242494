import { join } from 'node:path';
import { Linter } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';
import { importDirections } from '../../scripts/lint/import-directions.js';

const root = join(import.meta.dirname, '../..');
const config = {
  files: ['**/*.ts'],
  languageOptions: { parser: tseslint.parser },
  plugins: { homeport: { rules: { 'import-directions': importDirections } } },
  rules: { 'homeport/import-directions': 'error' },
};

const faultsIn = (file, code) =>
  new Linter({ cwd: root }).verify(code, config, join(root, file)).map(({ message }) => message);

test.each([
  ['server/apprepo/a.ts', "import { b } from '../accounts/b.ts'"],
  ['server/apprepo/a.ts', "import type { B } from '../../workers/b.ts'"],
  ['server/modules.ts', "import { b } from './tracker/b.ts'"],
  ['workers/a.ts', "import { b } from '../server/apprepo/b.shared.ts'"],
  ['renderer/a.ts', "export type { B } from '../server/modules.ts'"],
  ['main/a.ts', "import { app } from 'electron'"],
])('%s may %s', (file, code) => {
  expect(faultsIn(file, code)).toEqual([]);
});

test.each([
  ['server/platform/a.ts', "import type { B } from '../accounts/b.ts'", 'may not import'],
  ['server/accounts/a.ts', "export * from '../apprepo/b.ts'", 'may not import'],
  ['server/apprepo/a.ts', "await import('./apps/../../tracker/b.ts')", 'may not import'],
  ['server/apprepo/a.ts', "import { b } from '../../workers/b.ts'", 'only types'],
  ['server/apprepo/a.shared.ts', "import { b } from './b.ts'", 'other shared files'],
  ['server/cli.ts', "import { app } from 'electron'", 'Only main'],
  ['renderer/a.ts', "import { type B } from '../server/modules.ts'", 'only types'],
  ['migrations/a.ts', "import { b } from '../server/platform/b.shared.ts'", 'may not import'],
])('%s may not %s', (file, code, reason) => {
  expect(faultsIn(file, code)).toEqual([expect.stringContaining(reason)]);
});
