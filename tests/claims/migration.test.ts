// What the migration pages state beyond the requirements of their cases.
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, test } from 'vitest';
import { createBalancer } from '../../src/engine/balancer/balancer.ts';
import { connectAnswering } from '../../src/cases/answering.ts';
import { QUICK_SAMPLE } from '../../src/engine/client/connect.ts';
import { ensureRun, MCP_URL } from '../../src/cases/ensure-call.ts';
import { CLIENT_INFO } from '../../src/engine/client/repo-client.ts';
import { caseEntry } from '../../src/cases/run-check.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { untilOutput } from '../../src/engine/output.ts';
import { sampleAuthorisation, withToken } from '../../src/cases/sample-authorisation.ts';
import { runScenario } from '../../src/engine/scenario.ts';

const run = (scenario) => () => runScenario(scenario, { runtime: nodeRuntime });
const serve = (bench, slug, extras, name = 'Server') =>
  bench.serve(name, { entry: caseEntry(slug, 'after'), ...extras });
const withKey = (letter) => ({ env: { REQUEST_STATE_KEY: letter.repeat(32) } });
const textOf = ({ content }) => content[0].text;

async function connect2025(bench, server) {
  const client = new Client(CLIENT_INFO, { capabilities: { elicitation: { form: {} } } });
  bench.defer(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(MCP_URL), { fetch: bench.fetchTo(server) }));
  return client;
}

describe('a stateless SDK 1 server', () => {
  const PROBE = `
    import { question } from './ask.ts';
    export function registerTools(server) {
      server.registerTool('ask', {}, () => server.server.elicitInput(question('_sample')));
      server.registerTool('was_aborted', {}, () => ({ content: [{ type: 'text', text: String(waiting.aborted) }] }));
      server.registerTool('probe', {}, async (extra) => {
        server.sendToolListChanged();
        const known = [extra.sessionId, server.server.getClientCapabilities(), server.server.getClientVersion()];
        return { content: [{ type: 'text', text: JSON.stringify(known) }] };
      });
      server.registerTool('wait', {}, ({ signal }) => new Promise(() => {
        waiting = signal;
        console.log('waiting');
      }));
    }
    let waiting;`;

  test(
    'knows nothing of its client, and can neither ask, notify nor be told to cancel',
    run(async (bench) => {
      const entry = caseEntry('sdk-2', 'before');
      const files = {
        'examples/tool/probe.ts': PROBE,
        [entry]: readFileSync(entry, 'utf8').replace('tool/tools.ts', 'tool/probe.ts'),
      };
      const server = await bench.serve('Server', { entry, files });
      const client = await connect2025(bench, server);
      const notifications = [];
      client.fallbackNotificationHandler = async (notification) => notifications.push(notification);

      expect(textOf(await client.callTool({ name: 'probe' }))).toBe('[null,null,null]');
      const asked = await client.callTool({ name: 'ask' });
      expect(textOf(asked)).toContain('does not support form elicitation');

      client.callTool({ name: 'wait' }).catch(() => {});
      await untilOutput(server, 'stdout', /waiting/, 'that it waits');
      // The fourth request, counting `initialize` as 0.
      await client.notification({ method: 'notifications/cancelled', params: { requestId: 3 } });
      expect(textOf(await client.callTool({ name: 'was_aborted' }))).toBe('false');
      expect(notifications).toEqual([]);
    }),
  );
});

test(
  "the cheat sheet's result answers its page's request with the reader's own tools",
  run(async (bench) => {
    const page = readFileSync('src/content/docs/migrate/cheat-sheet.mdx', 'utf8');
    const entry = caseEntry('cheat-sheet', 'after');
    const files = { [entry]: readFileSync(entry, 'utf8').replace('../../tool/tools.ts', './tools.ts') };
    const response = await bench.fetchTo(await bench.serve('Server', { entry, files }))(MCP_URL, {
      method: 'POST',
      headers: [...page.matchAll(/-H '(.+?): (.+?)'/g)].map(([, name, value]) => [name, value]),
      body: /-d '(.+)'/.exec(page)[1],
    });
    expect(await response.text()).toMatch(/^data: .*"text":"5"/m);
  }),
);

describe('signed requestState', () => {
  const CALL = { name: 'compare_stars', arguments: { ...QUICK_SAMPLE, repo: 'attic' } };

  test(
    'fails between instances whose keys differ',
    run(async (bench) => {
      const instances = await Promise.all(
        ['A', 'B'].map((name) => serve(bench, 'signed-state', withKey(name), name)),
      );
      const client = await connectAnswering(bench, bench.fetchTo(createBalancer(instances)));
      await expect(client.callTool(CALL)).rejects.toThrow('Invalid or expired requestState');
    }),
  );

  test(
    'gives a 2025 client a tool error',
    run(async (bench) => {
      const server = await serve(bench, 'signed-state', withKey('A'));
      expect(await (await connect2025(bench, server)).callTool(CALL)).toMatchObject({ isError: true });
    }),
  );

  test(
    'needs a key before the server will start',
    run((bench) => expect(serve(bench, 'signed-state')).rejects.toThrow('at least 32 bytes')),
  );
});

test(
  'a request gets 401 with no good token, and 500 when its token cannot be checked',
  run(async (bench) => {
    const issuer = sampleAuthorisation(bench);
    const { env, services } = issuer.settings;
    let introspect = services.INTROSPECTION_URL;
    const server = await serve(bench, 'auth-challenge', {
      env: { ...env, PUBLIC_URL: 'https://mcp.example.com/mcp' },
      services: { INTROSPECTION_URL: (url, init) => introspect(url, init) },
    });
    const fetch = bench.fetchTo(server);
    const statusWith = async (token) => (await withToken(fetch, token)(MCP_URL, { method: 'POST' })).status;

    expect((await fetch(MCP_URL, { method: 'POST' })).headers.get('www-authenticate')).toContain(
      'resource_metadata="https://mcp.example.com/.well-known/oauth-protected-resource/mcp"',
    );
    const good = issuer.issue('user', 'https://mcp.example.com/mcp');
    await ensureRun(bench, 'streamable-http', withToken(fetch, good));
    expect(await statusWith('unknown')).toBe(401);
    expect(await statusWith(issuer.issue('user', 'https://mcp.example.com/sse'))).toBe(401);
    introspect = async () =>
      Response.json({ active: true, sub: 'user', aud: 'https://mcp.example.com/mcp', exp: 1 });
    expect(await statusWith(good)).toBe(401);
    introspect = async () => new Response('', { status: 503 });
    expect(await statusWith(good)).toBe(500);
  }),
);
