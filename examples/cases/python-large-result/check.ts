import { messageIn } from '../../../src/cases/client-program.ts';
import { ensureToolListed, healthyServer } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import type { Fetch } from '../../../src/engine/connection.ts';
import type { Check } from '../../harness/case.ts';

const READS = 'The client reads an answer of 2 MB';

export default {
  title: 'A Python client refuses an event over 1 MB',
  beforeFails: { requirement: READS, symptom: 'Server-sent event exceeded the 1048576 byte limit' },
  async run(bench) {
    const server = await healthyServer(bench);
    bench.emit({
      type: 'note',
      text: 'The list of tools is padded to 2 MB on its way to the client.',
    });
    const SERVER_URL: Fetch = async (url, init) => {
      const response = await server(url, init);
      if (messageIn(init).method !== 'tools/list') return response;
      const padded = (await response.text()).replace('data: {', 'data: {'.padEnd(2e6));
      return new Response(padded, { headers: { 'content-type': 'text/event-stream' } });
    };
    await bench.require(READS, async () =>
      ensureToolListed(await outputOfSubject(bench, 'Client', { services: { SERVER_URL } })),
    );
  },
} satisfies Check;
