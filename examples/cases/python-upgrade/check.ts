import { ensureOverlappingCalls } from '../../../src/cases/overlap.ts';
import { requireOnlyPost, serveUnderTest } from '../../../src/cases/server-rules.ts';
import type { Check } from '../../harness/case.ts';

const BOTH = 'A 2025 client and a client that speaks only 2026-07-28 both call the tool';

export default {
  title: 'Python SDK 1 does not speak 2026-07-28, and holds a GET stream open',
  beforeFails: { requirement: BOTH, symptom: 'did not offer pinned protocol version' },
  async run(bench) {
    const server = await serveUnderTest(bench);
    const { github, run } = server;
    await bench.require(BOTH, async () =>
      ensureOverlappingCalls(github, [
        await run('streamable-http', '2025 client'),
        await run('modern', '2026 client'),
      ]),
    );
    await requireOnlyPost(server);
  },
} satisfies Check;
