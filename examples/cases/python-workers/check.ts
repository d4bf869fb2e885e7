import { ensure, type Check } from '../../harness/case.ts';
import { twoWorkersOf } from '../../../src/cases/python-rules.ts';
import { send, toolCall } from '../../../src/cases/raw-request.ts';
import { requireOverlap, serveUnderTest } from '../../../src/cases/server-rules.ts';
import { INITIALIZE } from '../../../src/cases/steps.ts';

const ANY_WORKER = 'One worker answers initialize, and another answers the tool call';

export default {
  title: 'Two uvicorn workers',
  beforeFails: { requirement: ANY_WORKER, symptom: 'Session not found' },
  async run(bench) {
    const server = await serveUnderTest(bench);
    const [a, b] = await twoWorkersOf(server.process, bench);

    const served = await bench.require(ANY_WORKER, async () => {
      const id = (await send(a, { message: INITIALIZE })).headers.get('mcp-session-id');
      const repository = server.github.invent();
      const { status, body } = await send(b, {
        message: toolCall(repository),
        headers: id ? { 'mcp-session-id': id } : {},
      });
      ensure(body.includes(String(repository.stars)), `Worker B answered ${status}: ${body}`);
    });
    if (served)
      await requireOverlap(server, [], {
        Client: 'streamable-http',
        'Client 2': 'streamable-http',
      });
  },
} satisfies Check;
