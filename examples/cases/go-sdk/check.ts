import { PATIENCE_MS } from '../../../src/cases/ensure-call.ts';
import {
  NEW_CLIENT,
  requireBothTransports,
  requireNoSession,
  requireToolOutlivesDisconnect,
  requireWebPagesRefused,
  serveUnderTest,
} from '../../../src/cases/server-rules.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { within } from '../../../src/engine/wait.ts';
import type { Check } from '../../harness/case.ts';

export default {
  title: 'Add Streamable HTTP to a Go server',
  beforeFails: { requirement: NEW_CLIENT, symptom: '404 page not found' },
  async run(bench) {
    const server = await serveUnderTest(bench);
    const client = await requireBothTransports(server);
    if (!client) return;
    await requireNoSession(server, client);
    await requireWebPagesRefused(server);
    await requireToolOutlivesDisconnect(server, client);

    let modern!: RepoClient;
    const connects = await bench.require(
      'A 2026-07-28 client calls the tool at /mcp',
      async () => (modern = await server.run('modern', '2026 client')),
    );
    if (!connects) return;
    await bench.require('A 2026-07-28 client can cancel a call', async () => {
      const repository = server.github.invent();
      bench.defer(repository.hold());
      const cancel = new AbortController();
      const ended = modern.call(repository.name, { signal: cancel.signal }).catch(() => {});
      await Promise.race([repository.asked, ended]);
      const stopped = server.github.unlessToolAborts(new Promise(() => {}), '').catch(() => {});
      cancel.abort();
      await within(PATIENCE_MS, 'the tool to stop after its client closed the connection', stopped);
    });
  },
} satisfies Check;
