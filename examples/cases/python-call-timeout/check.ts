import { messageIn } from '../../../src/cases/client-program.ts';
import { healthyServer } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import type { Fetch } from '../../../src/engine/connection.ts';
import { sleep } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const WAITS = 'The client waits for a call that takes 6 seconds';

export default {
  title: 'A Python client gives up on a slow tool',
  beforeFails: { requirement: WAITS, symptom: 'timed out' },
  async run(bench) {
    const server = await healthyServer(bench);
    const SERVER_URL: Fetch = async (url, init) => {
      if (messageIn(init).method === 'tools/call') await sleep(6000, init?.signal ?? bench.signal);
      return server(url, init);
    };
    await bench.require(WAITS, async () => {
      const output = await outputOfSubject(bench, 'Client', { services: { SERVER_URL } });
      ensure(
        output.includes('stars'),
        `The client did not print the result. It printed: ${output}`,
      );
    });
  },
} satisfies Check;
