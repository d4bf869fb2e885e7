import { messageIn, startClient, untilResult } from '../../../src/cases/client-program.ts';
import { MCP_URL } from '../../../src/cases/ensure-call.ts';
import { endpointOf, type Fetch } from '../../../src/engine/connection.ts';
import { SERVERS, type ExampleServer } from '../../../src/engine/example-servers.ts';
import { ensure, type Check } from '../../harness/case.ts';

const STREAMABLE = 'The client calls the tool on a 2025 server';
const MODERN_ERROR = {
  jsonrpc: '2.0',
  id: 0,
  error: { code: -32601, message: 'Method not found' },
};

export default {
  title: 'One client for three generations of server',
  beforeFails: { requirement: STREAMABLE, symptom: 'Non-200 status code (405)' },
  async run(bench) {
    const serve = async (name: string, { entry }: ExampleServer): Promise<Fetch> =>
      bench.fetchTo(await bench.serve(name, { entry }));
    const refusing = (status: number, body = {}): Fetch =>
      bench.fetchTo({
        name: 'Refusing server',
        ...endpointOf(async () => Response.json(body, { status })),
      });

    /** Runs the client until it prints the result, and gives the revision of its tool call. */
    async function callOn({ url = '' }: ExampleServer, fetch: Fetch): Promise<string | null> {
      let revision: string | null = null;
      const client = await startClient(bench, url, (address, init) => {
        if (messageIn(init).method === 'tools/call')
          revision = new Headers(init?.headers).get('mcp-protocol-version');
        return fetch(address, init);
      });
      await untilResult(client);
      return revision;
    }

    async function ensureNoFallback(refusal: string, fetch: Fetch): Promise<void> {
      let fellBack = false;
      const client = await startClient(bench, MCP_URL, (address, init) => {
        fellBack ||= init?.method === 'GET';
        return fetch(address, init);
      });
      const { code } = await client.exited;
      ensure(!fellBack, `The client tried HTTP+SSE against a server that answers ${refusal}.`);
      ensure(code !== 0 || client.output.stderr, `The client reported no error after ${refusal}.`);
    }

    const { 'dual-era': modern, 'streamable-http': streamable, 'http-sse': old } = SERVERS;
    const connected = await bench.require(STREAMABLE, async () =>
      callOn(streamable, await serve('2025 server', streamable)),
    );
    if (!connected) return;

    await bench.require('The client speaks 2026-07-28 to a server that offers it', async () => {
      const revision = await callOn(modern, await serve('2026 server', modern));
      ensure(revision === '2026-07-28', `The client spoke ${revision}. Set versionNegotiation.`);
    });
    await bench.require(
      'The client falls back to HTTP+SSE after a 400, a 404 or a 405',
      async () => {
        const fetch = await serve('Old server', old);
        for (const status of [400, 404, 405]) {
          const refuse = refusing(status);
          await callOn(old, (address, init) =>
            (init?.method === 'POST' && String(address) === old.url ? refuse : fetch)(
              address,
              init,
            ),
          );
        }
      },
    );
    await bench.require('The client reports any other error, and does not fall back', async () => {
      await ensureNoFallback('401', refusing(401));
      await ensureNoFallback('500', refusing(500));
      await ensureNoFallback('404 with a 2026-07-28 error', refusing(404, MODERN_ERROR));
    });
  },
} satisfies Check;
