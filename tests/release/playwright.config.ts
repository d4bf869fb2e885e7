import { defineConfig } from '@playwright/test';
import usual from '../../playwright.config.ts';
import { CONTAINER_NODES } from '../support/container-nodes.ts';

export default defineConfig({
  ...usual,
  grepInvert: undefined,
  projects: [
    { name: 'release', testDir: '.', testMatch: '*.spec.ts' },
    { name: 'endurance', testDir: '../browser', testMatch: '*.spec.ts', grep: /@release/ },
    ...CONTAINER_NODES.map((major) => ({
      name: `double-node-${major}`,
      testDir: '../webcontainer',
      // The pages are slow, so only the oldest Node has them. The double's other tests are on the newest.
      testMatch: major === CONTAINER_NODES[0] ? '*.spec.ts' : 'contract.spec.ts',
      use: { service: major },
    })),
  ],
  webServer: usual.webServer && { ...usual.webServer, cwd: '../..' },
});
