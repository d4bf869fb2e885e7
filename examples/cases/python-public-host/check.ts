import type { Check } from '../../harness/case.ts';
import {
  requireBothBehindProxy,
  requireForeignRefused,
  requireSseGuarded,
} from '../../../src/cases/python-rules.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';

// Only the Host header has this name. Every request goes to the server on loopback.
const BASE = 'https://mcp.example.com';

export default {
  title: 'Allow the public host name',
  beforeFails: {
    requirement: `A Streamable HTTP client calls the tool at ${BASE}/mcp`,
    symptom: 'Invalid Host header',
  },
  async run(bench) {
    const server = await serveUnderTest(bench);
    if (!(await requireBothBehindProxy(bench, server, BASE))) return;
    await requireForeignRefused(server);
    await requireSseGuarded(server);
  },
} satisfies Check;
