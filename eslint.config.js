import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importDirections } from './scripts/lint/import-directions.js';

export default defineConfig(
  globalIgnores(['dist', 'release']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { homeport: { rules: { 'import-directions': importDirections } } },
    rules: {
      'homeport/import-directions': 'error',
      curly: ['error', 'multi-line'],
      eqeqeq: 'error',
      '@typescript-eslint/no-confusing-void-expression': 'off',
      // `import { type A }` still loads the module, which would pull server code into the console.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['server/**', 'workers/**', 'main/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'location', 'event', 'name'],
    },
  },
  { files: ['renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['test/**', '*.config.ts'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "[callee.property.name='toMatchObject'] :matches(Property, ArrayExpression) > [regex]",
          message: 'Here a bare pattern matches anything. Use expect.stringMatching.',
        },
      ],
    },
  },
);
