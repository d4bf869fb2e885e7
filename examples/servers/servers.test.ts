import { once } from 'node:events';
import net from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { runNode } from '../../tests/support/run-command.ts';
import { spawnServer } from '../../tests/support/spawn-server.ts';
import {
  closeWith,
  connectHttp,
  connectStdio,
  QUICK_SAMPLE,
  SLOW_SAMPLE,
} from '../../src/engine/client/connect.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { SERVERS } from '../../src/engine/example-servers.ts';

const HTTP_SERVERS = Object.keys(SERVERS).filter((name) => name !== 'stdio');
const JSON_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};
const PATIENTLY = { timeout: 20_000 };

function withServer(name, env, use) {
  const { entry, url, client } = SERVERS[name];
  return runScenario(
    async (bench) => {
      const server = await bench.serve('Server', { entry, env });
      const fetch = bench.fetchTo(server);
      const postUrl = url.replace('/sse', '/message');
      await use({
        server,
        fetch,
        url,
        postUrl,
        post: (body, headers) =>
          fetch(postUrl, { method: 'POST', body, headers: { ...JSON_HEADERS, ...headers } }),
        connect: () => closeWith(bench, connectHttp(client, url, fetch)),
      });
    },
    { runtime: nodeRuntime },
  );
}

async function expectError(responding, status, message) {
  const response = await responding;
  const { jsonrpc, error } = await response.json();
  expect({ status: response.status, jsonrpc, message: error.message }).toEqual({
    status,
    jsonrpc: '2.0',
    message: expect.stringMatching(message),
  });
  expect(JSON.stringify(error)).not.toContain('node_modules');
  return response;
}

describe.concurrent.each(HTTP_SERVERS)('%s', (name) => {
  test('refuses bad requests in JSON-RPC, logs each one, and keeps serving', () =>
    withServer(name, {}, async ({ server, fetch, url, postUrl, post, connect }) => {
      await expectError(post('{"jsonrpc":'), 400, /Parse error/);
      await expectError(post(JSON.stringify({ pad: 'x'.repeat(5 * 2 ** 20) })), 413, /limit/);
      await expectError(post('{}'), 400, /./);
      await expectError(post('{}', { 'content-encoding': 'gzip' }), 400, /./);
      await expectError(post('{}', { host: 'rebound.example' }), 403, /ALLOWED_HOSTS/);
      for (const origin of [
        'https://foreign.example',
        'http://localhost.foreign.example',
        'null',
      ]) {
        await expectError(post('{}', { origin }), 403, /ALLOWED_ORIGINS/);
      }
      await expectError(fetch(new URL('/nowhere', url)), 404, /Not found/);
      const refused = await expectError(fetch(postUrl, { method: 'PUT' }), 405, /not allowed/);
      expect(refused.headers.get('allow')).toContain('POST');
      expect((await fetch(url, { method: 'HEAD' })).ok).toBe(false);
      expect(
        (await fetch(new URL('/healthz', url), { headers: { host: 'pod.example' } })).status,
      ).toBe(200);

      const client = await connect();
      expect((await client.call({ owner: '..', repo: 'user' })).error).toMatch(
        /Expected a GitHub user/,
      );
      expect((await client.call(QUICK_SAMPLE)).stats.stars).toBe(4210);
      await vi.waitFor(
        () =>
          expect(server.output.stdout).toMatch(/PUT \S+ 405 \d+ms[^]*POST \S+ tools\/call 20[02] /),
        PATIENTLY,
      );
      expect(server.output.stdout).not.toContain('sessionId');
    }));

  test('serves the host names and origins that it is given, with CORS for those origins alone', () =>
    withServer(
      name,
      {
        ALLOWED_HOSTS: 'https://MCP.example.com/, b.example:8443',
        ALLOWED_ORIGINS: 'https://app.example.com/ chrome-extension://abc',
      },
      async ({ post }) => {
        const allowed = await post('{}', {
          host: 'mcp.example.com',
          origin: 'https://app.example.com',
        });
        expect(allowed.status).toBe(400);
        expect(allowed.headers.get('access-control-allow-origin')).toBe('https://app.example.com');
        expect((await post('{}', { host: 'b.example' })).status).toBe(400);
        expect((await post('{}', { origin: 'chrome-extension://abc' })).status).toBe(400);
        for (const origin of ['http://app.example.com', 'http://localhost:5173', 'null']) {
          await expectError(post('{}', { host: 'mcp.example.com', origin }), 403, /Invalid Origin/);
        }
      },
    ));

  test('finishes a call in flight when told to stop, with an idle client connected too', () =>
    withServer(name, {}, async ({ server, connect }) => {
      const [busy, idle] = [await connect(), await connect()];
      if (name === 'dual-era') await idle.sdk.listen({ toolsListChanged: true });
      let exiting;
      const { stats } = await busy.call(SLOW_SAMPLE, {
        onProgress: () => (exiting ??= server.kill('SIGTERM')),
      });
      expect(stats.fullName).toBe('_sample/glacier');
      expect(await exiting).toEqual({ code: 0 });
    }));

  test('listens on loopback, and says so when its port is taken', async () => {
    await using first = await spawnServer([SERVERS[name].entry]);
    const { hostname, port } = new URL(first.url);
    expect(hostname).toBe('127.0.0.1');
    const second = await runNode([SERVERS[name].entry], {
      env: { PORT: port },
    });
    expect(second).toMatchObject({
      code: 1,
      stderr: `Port ${port} is already in use. Stop what holds it, or set PORT.\n`,
    });
  });
});

test.each([
  ['TRUE', 0],
  ['false', 3],
])(
  'with JSON_RESPONSE=%s a slow call brings at least %i progress reports',
  (JSON_RESPONSE, least) =>
    withServer('streamable-http', { JSON_RESPONSE }, async ({ connect }) => {
      let reports = 0;
      await (await connect()).call(SLOW_SAMPLE, { onProgress: () => reports++ });
      expect(Math.min(reports, 3)).toBe(least);
    }),
);

test.concurrent.each([
  ['MAX_SESSIONS', '1k', 'a whole number'],
  ['SESSION_IDLE_MS', '0', 'a whole number from 1'],
  ['JSON_RESPONSE', 'ture', 'true or false'],
  ['GITHUB_PRIVATE_REPOS', 'all', 'true or false'],
  ['ALLOWED_ORIGINS', '*', 'a list of exact addresses'],
  ['ALLOWED_ORIGINS', 'null', 'a list of exact addresses'],
  ['ALLOWED_HOSTS', 'a.example,*.b.example', 'a list of exact addresses'],
])('%s=%s stops the server, and is not ignored', async (name, value, expected) => {
  const result = await runNode([SERVERS['http-sse'].entry], {
    env: { PORT: '0', [name]: value },
  });
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${name} must be ${expected}`),
  });
});

describe.concurrent('shutdown', () => {
  const HEAD = 'POST /mcp HTTP/1.1\r\nHost: localhost\r\n';
  async function connection(server, text) {
    const socket = net.connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    socket.write(text);
    return socket;
  }

  test('does not wait for a connection that has sent no whole request', async () => {
    await using server = await spawnServer([SERVERS['streamable-http'].entry]);
    await connection(server, '');
    await connection(server, HEAD);
    // Connections are accepted in order, so the server now holds both.
    await (await fetch(new URL('/healthz', server.url))).text();
    server.child.kill('SIGTERM');
    // Running out of time exits with 1.
    expect(await once(server.child, 'exit')).toEqual([0, null]);
  });

  test('waits for an open request, until a second Ctrl-C', async () => {
    await using server = await spawnServer([SERVERS['streamable-http'].entry]);
    const unfinished =
      'Content-Type: application/json\r\nContent-Length: 9\r\nExpect: 100-continue';
    await once(await connection(server, `${HEAD}${unfinished}\r\n\r\n`), 'data');
    const began = performance.now();
    const pressing = setInterval(() => server.child.kill('SIGINT'), 50);
    const exit = await once(server.child, 'exit').finally(() => clearInterval(pressing));
    expect(exit).toEqual([130, null]);
    // npm's echo of the first Ctrl-C does not count as a second.
    expect(performance.now() - began).toBeGreaterThan(500);
  });
});

test.each(['the end of stdin', 'SIGTERM'])(
  'stdio survives a bad line, and finishes its call after %s',
  (how) =>
    runScenario(
      async (bench) => {
        const server = await bench.start('Server', { entry: SERVERS.stdio.entry });
        server.writeInput('not JSON\n');
        const client = await connectStdio(server);
        const { stats } = await client.call(SLOW_SAMPLE, {
          onProgress: () => (how === 'SIGTERM' ? server.kill(how) : server.endInput()),
        });
        expect(stats.stars).toBe(980);
        expect(await server.exited).toEqual({ code: 0 });
        expect(server.output.stderr).toMatch(/Ignored bad input[^]*Received "tools\/call"/);
      },
      { runtime: nodeRuntime },
    ),
);
