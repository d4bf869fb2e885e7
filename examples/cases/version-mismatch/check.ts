import { send, serveAttempt } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { ensureRun, MCP_URL } from '../../../src/cases/ensure-call.ts';
import { INITIALIZE, requireOwnResults } from '../../../src/cases/steps.ts';
import { CLIENT_INFO } from '../../../src/engine/client/repo-client.ts';

const UNKNOWN_REVISION = '2999-01-01';
const FALLS_BACK = 'A client that tries 2026-07-28 first connects and lists the tool';

export default {
  title: 'An older server answers server/discover with 500',
  beforeFails: {
    requirement: FALLS_BACK,
    symptom: 'Version negotiation failed: the server answered the probe with HTTP 500',
  },
  async run(bench) {
    const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    const { github, fetch, connect } = await serveAttempt(bench);

    await bench.require('An SDK 1 client calls the tool', () =>
      ensureRun(bench, 'streamable-http', fetch),
    );
    const fallsBack = await bench.require(FALLS_BACK, async () => {
      const client = new Client(CLIENT_INFO, { versionNegotiation: { mode: 'auto' } });
      bench.defer(() => client.close());
      await client.connect(new StreamableHTTPClientTransport(new URL(MCP_URL), { fetch }));
      ensure((await client.listTools()).tools.length > 0, 'The server listed no tools.');
    });
    if (!fallsBack) return;

    await bench.require('An unknown method gets the JSON-RPC error -32601', async () => {
      const { status, body } = await send(fetch, { message: { id: 1, method: 'example/unknown' } });
      ensure(status < 500, `The method example/unknown was answered ${status}.`);
      ensure(
        body.includes('-32601'),
        `The method example/unknown was answered ${status}, without that error.`,
      );
    });
    await bench.require('An unsupported MCP-Protocol-Version header gets 400', async () => {
      const headers = { 'mcp-protocol-version': UNKNOWN_REVISION };
      const { status } = await send(fetch, { message: { id: 1, method: 'ping' }, headers });
      ensure(status === 400, `A ping that named ${UNKNOWN_REVISION} was answered ${status}.`);
    });
    await bench.require(
      'initialize is answered with a revision that the server supports',
      async () => {
        const params = { ...INITIALIZE.params, protocolVersion: UNKNOWN_REVISION };
        const { status, body } = await send(fetch, { message: { ...INITIALIZE, params } });
        const offered = /"protocolVersion":\s*"([^"]*)"/.exec(body)?.[1];
        ensure(
          offered,
          `Asked for ${UNKNOWN_REVISION}, the server answered ${status} and offered no revision.`,
        );
        ensure(
          offered !== UNKNOWN_REVISION,
          `The server agreed to ${offered}, which does not exist.`,
        );
        const headers = { 'mcp-protocol-version': offered };
        const ping = await send(fetch, { message: { id: 1, method: 'ping' }, headers });
        ensure(
          ping.ok,
          `The server offered ${offered}, then answered ${ping.status} to a ping in that revision.`,
        );
      },
    );
    await requireOwnResults(bench, github, (from) => connect('streamable-http', from));
  },
} satisfies Check;
