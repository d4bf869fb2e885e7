// The rules that the Python cases share. Each failure is worded for the reader who has to fix it.
import type { Check } from '../../examples/harness/case.ts';
import { ensureCallRefused } from './refusals.ts';
import {
  NEW_CLIENT,
  requireBothTransports,
  requireNoSession,
  serveUnderTest,
  type ServerUnderTest,
} from './server-rules.ts';

const FOREIGN_HOST = 'http://other.example:3000';
const FOREIGN_ORIGIN = { origin: 'https://other.example' };

/** As `requireWebPagesRefused`, but the Python SDK and fastmcp answer a foreign Host with 421. */
export function requireForeignRefused(server: ServerUnderTest, path = '/mcp'): Promise<boolean> {
  return server.require('A foreign Host gets 421, and a foreign Origin gets 403', async () => {
    await ensureCallRefused(server, 'A foreign Host', 421, { url: FOREIGN_HOST + path });
    await ensureCallRefused(server, 'A foreign Origin', 403, {
      url: `http://localhost:3000${path}`,
      headers: FOREIGN_ORIGIN,
    });
  });
}

/** The check of a migration that adds a stateless /mcp beside /sse. */
export function besideSse(title: string, generation: 'sdk1' | 'sdk2'): Check {
  return {
    title,
    beforeFails: { requirement: NEW_CLIENT, symptom: 'Not Found' },
    async run(bench) {
      const server = await serveUnderTest(bench);
      const client = await requireBothTransports(server);
      if (!client) return;
      await requireNoSession(server, client);
      if (generation === 'sdk2')
        await bench.require('A 2026-07-28 client calls the tool at /mcp', () =>
          server.run('modern', '2026 client'),
        );
      await requireForeignRefused(server);
    },
  };
}
