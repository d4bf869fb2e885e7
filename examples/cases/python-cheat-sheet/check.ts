import { requireForeignRefused } from '../../../src/cases/python-rules.ts';
import {
  requireNoSession,
  requireOnlyPost,
  requireOverlap,
  serveUnderTest,
} from '../../../src/cases/server-rules.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import type { Check } from '../../harness/case.ts';

const CONNECTS = 'A Streamable HTTP client connects and calls the tool';

export default {
  title: 'From HTTP+SSE to stateless Streamable HTTP, in Python',
  beforeFails: { requirement: CONNECTS, symptom: 'Not Found' },
  async run(bench) {
    const server = await serveUnderTest(bench);

    let client!: RepoClient;
    if (!(await bench.require(CONNECTS, async () => (client = await server.run())))) return;
    await requireNoSession(server, client);
    if (!(await requireOverlap(server, [client]))) return;
    await requireOnlyPost(server);
    await requireForeignRefused(server);
  },
} satisfies Check;
