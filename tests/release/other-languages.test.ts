// The Python and Go that the transports pages, the first lesson and the Go page show, and what those pages say of it.
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, test } from 'vitest';
import { recordCase } from '../../src/build/recordings/cases.ts';
import { curlScenario } from '../../src/cases/curl-request.ts';
import { connectAtUsualUrl, MCP_URL, SSE_URL } from '../../src/cases/ensure-call.ts';
import { checkScenario } from '../../src/cases/run-check.ts';
import { requireToolOutlivesDisconnect, serveUnderTest } from '../../src/cases/server-rules.ts';
import { check } from '../../src/checker/check.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { commandFor } from '../../src/runtime/node/toolchains/install.ts';
import { faultsOf } from '../support/checking.ts';
import { lacksToolchain } from '../support/toolchains.ts';

const run = (scenario, files) => runScenario(scenario, { runtime: nodeRuntime, files });
const minimal = (name) => `examples/python/minimal/${name}.py`;
const sumFrom = async (client) => (await client.callTool({ name: 'add', arguments: { a: 2, b: 3 } })).content;
const FIVE = [{ type: 'text', text: '5' }];

describe.skipIf(lacksToolchain('python'))('Python', () => {
  test('the stdio server adds two numbers, and logs to stderr', async () => {
    const [command, ...args] = await commandFor(minimal('stdio'));
    const transport = new StdioClientTransport({ command, args, stderr: 'pipe' });
    let logged = '';
    transport.stderr.on('data', (text) => (logged += text));
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(transport);
    expect(await sumFrom(client).finally(() => client.close())).toEqual(FIVE);
    expect(logged).toContain('Ready on stdio');
  });

  test.each([
    ['http_sse', ['http-sse'], { getStream: 'open' }, ['warning transport-mismatch']],
    ['streamable_http', ['streamable-http', 'modern'], { session: 'none', getStream: 'not-offered' }, []],
    ['sessions', ['streamable-http', 'modern'], { session: 'enforced' }, []],
  ])('%s adds two numbers for %j, and satisfies the checker', (name, kinds, seen, faults) =>
    run(async (bench) => {
      const endpoint = await bench.serve('Server', { entry: minimal(name) });
      for (const kind of kinds)
        expect(await sumFrom((await connectAtUsualUrl(bench, kind, bench.fetchTo(endpoint))).sdk)).toEqual(
          FIVE,
        );
      const report = await check(new URL(name === 'http_sse' ? SSE_URL : MCP_URL), {
        endpoint,
        windowMs: 1000,
      });
      expect([report, faultsOf(report)]).toMatchObject([{ ...seen, incomplete: undefined }, faults]);
    }),
  );

  test.each([
    ['first_server', 'count_words', { text: ' one  two\nthree ' }, '"text":"3"'],
    ['first_server', 'wait', { seconds: 0.1 }, '"text":"Waited 0.1 s"'],
    ['streamable_http', 'add', { a: 2, b: 3 }, '"text":"5"'],
  ])('%s answers curl’s call of %s', async (program, name, input, text) => {
    const message = { id: 1, method: 'tools/call', params: { name, arguments: input } };
    expect(await run(curlScenario(minimal(program), { message }))).toContain(text);
  });

  test.each([
    ['json_response=False', false],
    ['json_response=True', true],
  ])('with %s, whether a tool outlives a disconnect: %s', async (option, outlives) => {
    const entry = 'examples/cases/python-cheat-sheet/after.py';
    const files = { [entry]: readFileSync(entry, 'utf8').replace('host=', `${option}, host=`) };
    const disconnects = async (bench) => {
      const server = await serveUnderTest(bench);
      await requireToolOutlivesDisconnect(server, await server.run());
    };
    const { requirements } = await run(checkScenario({ run: disconnects }, entry), files);
    expect(requirements).toMatchObject([
      outlives ? { held: true } : { detail: expect.stringMatching(/aborted/) },
    ]);
  });
});

test('the Go SDK sends no X-Accel-Buffering', async () => {
  const { events } = await recordCase('go-sdk', 'after');
  const streams = events.filter(({ type, headers }) => type === 'response' && /event-stream/.test(headers));
  expect(streams.length).toBeGreaterThan(0);
  expect(streams.filter(({ headers }) => /x-accel-buffering/.test(headers))).toEqual([]);
});
