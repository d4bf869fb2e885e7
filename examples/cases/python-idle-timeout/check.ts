import { MCP_URL } from '../../../src/cases/ensure-call.ts';
import { send } from '../../../src/cases/raw-request.ts';
import { INITIALIZE } from '../../../src/cases/steps.ts';
import { within } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const COMMENTS = 'While the tool is silent, the server sends a keep-alive comment';

export default {
  title: 'json_response=True leaves no room for keep-alive comments',
  beforeFails: { requirement: COMMENTS, symptom: 'the first byte of the answer' },
  async run(bench) {
    const fetch = bench.fetchTo(await bench.serveSubject('Server'));
    await send(fetch, { message: INITIALIZE });
    await bench.require(COMMENTS, async () => {
      const answer = fetch(MCP_URL, {
        method: 'POST',
        headers: {
          accept: 'application/json, text/event-stream',
          'content-type': 'application/json',
        },
        body: JSON.stringify({
          jsonrpc: '2.0',
          id: 1,
          method: 'tools/call',
          params: { name: 'build_report' },
        }),
      });
      const stream = (await within(3000, 'the first byte of the answer', answer)).body!.getReader();
      const text = new TextDecoder().decode((await stream.read()).value);
      await stream.cancel();
      ensure(text.startsWith(':'), `The stream began with: ${text}`);
    });
  },
} satisfies Check;
