import {
  ensureGivesUp,
  messageIn,
  startClient,
  untilResult,
} from '../../../src/cases/client-program.ts';
import { droppedStream } from '../../../src/cases/dropped-stream.ts';
import { sampleClock } from '../../../src/cases/sample-clock.ts';
import { SERVERS } from '../../../src/engine/example-servers.ts';
import { ensure, type Check } from '../../harness/case.ts';

const { entry, url } = SERVERS['dual-era'];
const REISSUES = 'After a drop, the client sends a new request with a new id and gets the result';

export default {
  title: 'Calling again after a dropped stream, in 2026-07-28',
  beforeFails: { requirement: REISSUES, symptom: 'Gave up waiting for the client to come back' },
  async run(bench) {
    const network = droppedStream(bench);
    const server = await bench.serve('Server', { entry, services: network.services });
    const fetch = bench.fetchTo(network.over(server));

    const reissued = await bench.require(REISSUES, async () => {
      const callIds: unknown[] = [];
      const revisions = new Set<string | null>();
      const clock = sampleClock();
      const client = await startClient(
        bench,
        url,
        (address, init) => {
          const { method, id } = messageIn(init);
          if (method === 'tools/call') {
            callIds.push(id);
            revisions.add(new Headers(init?.headers).get('mcp-protocol-version'));
          }
          return fetch(address, init);
        },
        clock,
      );
      await Promise.all([network.comeback(() => clock.skip(500)), untilResult(client)]);
      ensure(
        revisions.has('2026-07-28'),
        'The client spoke a 2025 revision. Set versionNegotiation.',
      );
      ensure(callIds.length === 2, `The client sent the call ${callIds.length} times, not twice.`);
      ensure(callIds[0] !== callIds[1], 'The second request had the same id as the first.');
    });
    if (!reissued) return;

    await bench.require('After a second drop, the client gives up', () =>
      ensureGivesUp(bench, url, fetch, { status: 200, limit: 2 }),
    );
    await bench.require('A call that fails in another way is not sent again', () =>
      ensureGivesUp(bench, url, fetch, { status: 500, limit: 1 }),
    );
  },
} satisfies Check;
