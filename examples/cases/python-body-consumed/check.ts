import { send } from '../../../src/cases/raw-request.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';
import { INITIALIZE } from '../../../src/cases/steps.ts';
import { untilOutput } from '../../../src/engine/output.ts';
import type { Check } from '../../harness/case.ts';

const CALLS = 'A client calls the tool, and the middleware logs the size of its request';

export default {
  title: 'An ASGI middleware reads the body before the SDK can',
  beforeFails: { requirement: CALLS, symptom: 'Gave up waiting for the answer to a POST' },
  async run(bench) {
    const { process, fetch, run } = await serveUnderTest(bench);
    await bench.require(CALLS, async () => {
      await send(fetch, { message: INITIALIZE });
      await run();
      await untilOutput(process, 'stderr', /Received \d+ bytes/, 'the log line');
    });
  },
} satisfies Check;
