import { send, toolCall } from '../../../src/cases/raw-request.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';
import { ensure, type Check } from '../../harness/case.ts';

const CALLS = 'A script calls the tool with no handshake and no session id';

export default {
  title: 'A Python server keeps sessions unless you turn them off',
  beforeFails: { requirement: CALLS, symptom: 'Missing session ID' },
  async run(bench) {
    const { github, fetch } = await serveUnderTest(bench);
    await bench.require(CALLS, async () => {
      const repository = github.invent('asked');
      const { status, body } = await send(fetch, { message: toolCall(repository) });
      ensure(body.includes(String(repository.stars)), `The call was answered ${status}: ${body}`);
    });
  },
} satisfies Check;
