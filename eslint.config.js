import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './src/setup/layers.js';

const TESTS = ['**/*.test.ts', '**/*.spec.ts', 'tests/**'];

export default defineConfig(
  globalIgnores(['dist', 'dist.next', 'lib', '.astro', '.cache', 'test-results', 'playwright-report']),
  js.configs.recommended,
  ts.configs.recommended,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{src,examples}/**/*.{ts,tsx,astro}'],
    ignores: TESTS,
    plugins: { lab: { rules: { layers } } },
    rules: { 'lab/layers': 'error' },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
);
