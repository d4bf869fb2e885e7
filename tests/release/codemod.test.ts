// What /migrate/sdk-2/ says of the codemod, from running it on this project's SDK 1 servers.
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCommand } from '../support/run-command.ts';
import { ensureRun } from '../../src/cases/ensure-call.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { runScenario } from '../../src/engine/scenario.ts';

let folder;
let report;
const read = (file) => readFile(`${folder}/${file}`, 'utf8');

beforeAll(async () => {
  // Inside the project, so that the result finds its packages.
  await mkdir('.cache', { recursive: true });
  folder = await mkdtemp('.cache/codemod-');
  for (const part of ['servers', 'tool']) {
    const filter = (file) => !file.endsWith('.test.ts');
    await cp(`examples/${part}`, `${folder}/${part}`, { recursive: true, filter });
  }
  const manifest = {
    type: 'module',
    dependencies: { '@modelcontextprotocol/sdk': '^1.32.3', zod: '^3.25.0' },
  };
  await cp('examples/cases/commonjs/after.cjs', `${folder}/commonjs.js`);
  await writeFile(`${folder}/package.json`, JSON.stringify(manifest));
  report = await runCommand('mcp-codemod', ['v1-to-v2', folder]);
});
afterAll(() => rm(folder, { recursive: true, force: true }));

/** The tool of the result, repaired by hand as its marker asks. */
async function repairedTool() {
  return { [`${folder}/tool/tools.ts`]: await read('tool/tools-sdk2.ts') };
}

function outcomes(server, kinds, files) {
  return runScenario(
    async (bench) => {
      const instance = await bench.serve('Server', { entry: `${folder}/servers/${server}.ts`, files });
      const attempt = (kind) =>
        ensureRun(bench, kind, bench.fetchTo(instance)).then(
          () => 'works',
          ({ message }) => message,
        );
      return Promise.all(kinds.map(attempt));
    },
    { runtime: nodeRuntime },
  );
}

test('it swaps the packages and reports success', async () => {
  expect(report).toMatchObject({ code: 0, stdout: expect.stringContaining('Migration complete') });
  const { dependencies } = JSON.parse(await read('package.json'));
  expect(dependencies).toHaveProperty(['@modelcontextprotocol/server']);
  expect(dependencies).not.toHaveProperty(['@modelcontextprotocol/sdk']);
});

test('an HTTP+SSE server stays on HTTP+SSE', async () => {
  expect(await read('servers/http-sse.ts')).toContain('@modelcontextprotocol/server-legacy/sse');
  expect(await outcomes('http-sse', ['http-sse', 'streamable-http'], await repairedTool())).toEqual([
    'works',
    expect.stringMatching(/Not found|Cannot POST/),
  ]);
});

test('a Streamable HTTP server stays on the 2025 revisions', async () => {
  expect(await read('servers/streamable-http.ts')).toContain('new NodeStreamableHTTPServerTransport');
  expect(await outcomes('streamable-http', ['streamable-http', 'modern'], await repairedTool())).toEqual([
    'works',
    expect.stringContaining('Version negotiation failed'),
  ]);
});

test('a handler that destructures its context is marked, and left broken', async () => {
  expect(await read('tool/tools.ts')).toMatch(
    /@mcp-codemod-error[^]*\{ signal, _meta, sendNotification \}\) =>/,
  );
  expect(await outcomes('streamable-http', ['streamable-http'])).toEqual([
    expect.stringContaining('The tool failed'),
  ]);
});

test('bearer authentication moves to the frozen package', async () => {
  expect(await read('servers/lib/auth.ts')).toContain('@modelcontextprotocol/server-legacy/auth');
});

test('require() calls still name the package that it removed', async () => {
  expect(await read('commonjs.js')).toContain("require('@modelcontextprotocol/sdk/server/mcp.js')");
});

test('zod 3 gets a warning, and is not upgraded', async () => {
  expect(report.stdout).toContain('zod >=4.2.0 is required');
  expect(JSON.parse(await read('package.json')).dependencies.zod).toBe('^3.25.0');
});
