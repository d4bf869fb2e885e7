import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  EmptyResultSchema,
  isJSONRPCRequest,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { ensure, type Check, type CheckBench } from '../../harness/case.ts';
import { TOOL_NAME } from '../../tool/repo-stats.ts';
import { randomBetween } from '../../../src/cases/fresh-github.ts';
import { sampleClock, type SampleClock } from '../../../src/cases/sample-clock.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import { endpointOf, type Fetch } from '../../../src/engine/connection.ts';
import type { Party } from '../../../src/engine/scenario.ts';
import { messageOf } from '../../../src/engine/wait.ts';

const OUTLASTS = 'A slow call that reports progress outlasts the 60 s timeout';
const STEP_S = 40;

/** The SDK's own transport needs crypto.randomUUID, which a page served over plain HTTP lacks. */
function streamingTransport(): { transport: Transport; fetch: Fetch } {
  const streams = new Map<unknown, ReadableStreamDefaultController<Uint8Array>>();
  const transport: Transport = {
    start: async () => {},
    close: async () => transport.onclose?.(),
    async send(message, options) {
      const stream = streams.get('method' in message ? options?.relatedRequestId : message.id);
      const event = `event: message\ndata: ${JSON.stringify(message)}\n\n`;
      stream?.enqueue(new TextEncoder().encode(event));
      if (!('method' in message)) stream?.close();
    },
  };
  const fetch: Fetch = async (_url, init) => {
    if (init?.method !== 'POST')
      return new Response(null, { status: 405, headers: { allow: 'POST' } });
    const message = JSON.parse(String(init.body)) as JSONRPCMessage;
    const body =
      isJSONRPCRequest(message) &&
      new ReadableStream<Uint8Array>({ start: (stream) => void streams.set(message.id, stream) });
    transport.onmessage?.(message);
    return body
      ? new Response(body, { headers: { 'content-type': 'text/event-stream' } })
      : new Response(null, { status: 202 });
  };
  return { transport, fetch };
}

/** A server for one client, whose tool reports progress after each of its `steps`. */
async function slowServer(
  bench: CheckBench,
  clock: SampleClock,
  steps: number,
  text: string,
): Promise<Party> {
  const server = new McpServer({ name: 'sample-slow-server', version: '1.0.0' });
  server.registerTool(TOOL_NAME, {}, async ({ _meta, sendNotification, sendRequest }) => {
    const progressToken = _meta?.progressToken;
    for (let progress = 1; progress <= steps; progress++) {
      bench.emit({ type: 'note', text: `The client's clock jumps ${STEP_S} s ahead.` });
      await clock.skip(STEP_S * 1000);
      if (progressToken === undefined) continue;
      const params = { progressToken, progress, message: `Step ${progress} of ${steps}` };
      await sendNotification({ method: 'notifications/progress', params });
      // A client that answers has read the progress, so the next jump cannot overtake it.
      await sendRequest({ method: 'ping' }, EmptyResultSchema);
    }
    return { content: [{ type: 'text', text }] };
  });
  const { transport, fetch } = streamingTransport();
  await server.connect(transport);
  bench.defer(() => server.close());
  return { name: 'Sample server', ...endpointOf(fetch) };
}

export default {
  title: 'A client gives up on a tool that is still working',
  beforeFails: { requirement: OUTLASTS, symptom: 'MCP error -32001: Request timed out' },
  async run(bench) {
    async function ensureResultAfter(steps: number, env?: Record<string, string>): Promise<void> {
      const stars = String(randomBetween(10_000, 99_999));
      const clock = sampleClock();
      const server = await slowServer(bench, clock, steps, `Sample data: ${stars} stars`);
      const services = { SERVER_URL: bench.fetchTo(server) };
      const output = await outputOfSubject(
        bench,
        'Client',
        clock.runs({ ...bench.subject, env, services }),
      );
      ensure(output.includes(stars), "The client did not print the tool's result.");
    }

    bench.emit({
      type: 'note',
      text: `The tool takes ${2 * STEP_S} s, and reports progress every ${STEP_S} s. To save you the wait, the check moves the client's clock.`,
    });
    if (!(await bench.require(OUTLASTS, () => ensureResultAfter(2)))) return;

    bench.emit({
      type: 'note',
      text: 'Now LONGEST_CALL_MS is 1 ms, so the client should give up.',
    });
    await bench.require('The client gives up on a call that outlasts LONGEST_CALL_MS', async () => {
      const failure = await ensureResultAfter(1, { LONGEST_CALL_MS: '1' }).catch(messageOf);
      ensure(
        failure,
        'The client kept waiting. It needs a limit for the whole call, or a stuck tool holds it for ever. Read that limit from process.env.LONGEST_CALL_MS, so that this check can shorten it.',
      );
      ensure(/timeout|timed out/i.test(failure), failure);
    });
  },
} satisfies Check;
