import {
  NEW_CLIENT,
  requireBothTransports,
  requireWebPagesRefused,
  serveUnderTest,
} from '../../../src/cases/server-rules.ts';
import type { Check } from '../../harness/case.ts';

export default {
  title: 'CommonJS, with /mcp beside /sse',
  needsNode: 'The editor on this page takes only TypeScript files.',
  beforeFails: { requirement: NEW_CLIENT, symptom: 'Cannot POST /mcp' },
  async run(bench) {
    const server = await serveUnderTest(bench);
    if (await requireBothTransports(server)) await requireWebPagesRefused(server);
  },
} satisfies Check;
