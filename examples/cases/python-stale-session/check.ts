import { messageIn, serviceFor } from '../../../src/cases/client-program.ts';
import { MCP_URL } from '../../../src/cases/ensure-call.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import type { Fetch } from '../../../src/engine/connection.ts';
import { SERVERS } from '../../../src/engine/example-servers.ts';
import { ensure, type Check } from '../../harness/case.ts';

const RECOVERS =
  'When the server has forgotten its session, the client starts another and gets its result';

export default {
  title: 'A Python client keeps a session that the server has forgotten',
  beforeFails: { requirement: RECOVERS, symptom: 'Session not found' },
  async run(bench) {
    const { entry } = SERVERS['streamable-sessions'];
    let server = await bench.serve('Server', { entry });
    let hasRestarted = false;
    const restarting: Fetch = async (url, init) => {
      if (!hasRestarted && messageIn(init).method === 'tools/call') {
        hasRestarted = true;
        bench.emit({ type: 'note', text: 'The server restarts, and its sessions are gone.' });
        server = await bench.serve('Restarted server', { entry });
      }
      return bench.fetchTo(server)(url, init);
    };
    await bench.require(RECOVERS, async () => {
      const services = { SERVER_URL: serviceFor(MCP_URL, restarting) };
      const output = await outputOfSubject(bench, 'Client', { services });
      ensure(
        output.includes('stars'),
        `The client did not print the result. It printed: ${output}`,
      );
    });
  },
} satisfies Check;
