// `npm run test:webcontainer`: the only tests that reach the internet. `npm run test:release` runs them on the double.
import { defineConfig } from '@playwright/test';
import usual from '../../playwright.config.ts';
import { chromiumOptions } from '../support/chromium.ts';

export default defineConfig({
  ...usual,
  testDir: '.',
  testMatch: '*.spec.ts',
  outputDir: '../../test-results',
  timeout: 240_000,
  // Each failure boots again, so a service that is down would otherwise take hours to say so.
  maxFailures: 10,
  workers: 1,
  use: {
    ...usual.use,
    service: 'hosted',
    trace: 'retain-on-failure',
    launchOptions: {
      ...chromiumOptions,
      args: chromiumOptions.args.filter((flag) => !flag.startsWith('--host-resolver-rules')),
    },
  },
  webServer: usual.webServer && { ...usual.webServer, cwd: '../..' },
});
