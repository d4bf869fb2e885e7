import { defineConfig } from 'vitest/config';
import { quickStart } from './src/runtime/node/quick-start.ts';

export default defineConfig({
  test: {
    include: ['{src,examples,tests}/**/*.test.ts'],
    exclude: ['tests/release'],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: 2,
    ...quickStart(),
  },
});
