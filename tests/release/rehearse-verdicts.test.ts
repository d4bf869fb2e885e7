import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ownServer } from '../support/own-server.ts';
import { runNode } from '../support/run-command.ts';
import { spawnServer } from '../support/spawn-server.ts';
import { rehearseCommand } from '../../src/cli/rehearse.ts';
import { planOf } from '../../src/cli/rehearse/plan.ts';
import { rehearse } from '../../src/cli/rehearse/run.ts';

const plan = (command, options) =>
  planOf(
    command,
    { ...rehearseCommand.opts(), instances: '2', calls: '4', ...options },
    (name) => name in options,
  );

async function run(command, options = {}) {
  let said = '';
  for (const method of ['log', 'error'])
    vi.spyOn(console, method).mockImplementation((text) => (said += `${text}\n`));
  onTestFinished(() => vi.restoreAllMocks());
  const code = await rehearse(plan(command, options), new AbortController().signal).catch((error) => {
    said += error.message;
    return 2;
  });
  return { code, said };
}

const ROUTING = /does not hold/;
const call = 'work';

test.each([
  ['', { event: 'deploy' }, 0, /issues no session id.*went on working/, ROUTING],
  ['', { policy: 'client-address' }, 0, /stayed on the instance/, /different instances/],
  ['', { instances: '1', event: 'cut-idle' }, 0, /nothing about routing.*idle limit was not tested/, ROUTING],
  ['sessions', {}, 1, /6 calls failed: a request reached an instance that does not hold/, /No call failed/],
  ['sessions', { policy: 'learned', event: 'restart' }, 1, /2 calls failed: the process that held/, ROUTING],
  ['sessions shared', {}, 0, /other processes accepted them/, ROUTING],
  ['sessions shared flaky', { call }, 1, /does not show why/, ROUTING],
  ['sessions flaky', { call, policy: 'learned' }, 1, /routing is not the cause/, ROUTING],
  ['sessions single', {}, 1, /Two clients at once fail even with one instance/, ROUTING],
  ['sessions tool-error', { call }, 1, /work fails even with one instance.*No such city/, ROUTING],
  [
    '',
    { call, arguments: '{"ms":300}', event: 'cut-idle', idleLimit: '0.1' },
    1,
    /8 calls failed: the server sent nothing/,
    ROUTING,
  ],
  [
    'token',
    { instances: '1', header: ['Authorization: Bearer wrong-token'] },
    2,
    /refused access.*Refused REDACTED/,
    /wrong-token/,
  ],
  ['sessions forgetful', { instances: '1' }, 2, /fails by itself.*Who are you/, /--path/],
  ['', { instances: '1', path: 'sse' }, 2, /no MCP endpoint at \/sse/, ROUTING],
  ['', { instances: '1', call: 'wrok' }, 2, /no tool called wrok. Its tools: other, work/, ROUTING],
  [
    'broken',
    { instances: '1' },
    2,
    /exited with code 3 before it listened[^]*│ No database \\u0007/,
    /\[31m/,
  ],
  [
    'crashes',
    { call, header: ['Authorization: Bearer some-token'] },
    2,
    /crashed[^]*Out of luck, REDACTED/,
    /some-token/,
  ],
])('a server that is "%s", with %j, exits with %i', async (habits, options, code, said, unsaid) => {
  const server = ownServer(...habits.split(' '));
  const result = await run(server.command, options);
  expect(result.said).toMatch(said);
  expect(result.said).not.toMatch(unsaid);
  expect(result.code).toBe(code);
  expect(await server.alive()).toBe(0);
  if (!options.call) expect(server.count('call')).toBe(0);
});

test('the command prints the two measures, and calls the tool as often as it says', async () => {
  const server = ownServer('token', 'port={port}');
  const options = ['--json', '--calls', '3', '--call', call, '-H', 'Authorization: Bearer right-token'];
  const { code, stdout, stderr } = await runNode([
    ...['src/cli/main.ts', 'rehearse', ...options, '--'],
    ...['sh', '-c', 'PORT=0 "$@" & wait', 'sh', ...server.command],
  ]);
  expect(stderr).toContain('up to 7 times');
  expect(JSON.parse(stdout)).toEqual({ posts: { total: 3, failed: 0 }, runs: { total: 3, failed: 0 } });
  expect([code, server.count('call'), server.count('pid'), await server.alive()]).toEqual([0, 7, 3, 0]);
});

test('instances that already run are left running, with no session of ours', async () => {
  const server = ownServer('sessions', 'token');
  await using a = await spawnServer(server.command.slice(1));
  await using b = await spawnServer(server.command.slice(1));
  const { code, said } = await run([], {
    upstream: [a.url, b.url],
    header: ['Authorization: Bearer right-token'],
  });
  expect(said).toMatch(ROUTING);
  expect([code, await server.alive()]).toEqual([1, 2]);
  expect(server.count('closed')).toBe(server.count('opened'));
});

const upstream = ['http://127.0.0.1:4488/mcp'];
test.each([
  [[], {}, 'Give the command'],
  [['node'], { upstream }, 'not both'],
  ...['restart', 'deploy', 'scale-out'].map((event) => [[], { upstream, event }, 'needs a command']),
  [[], { upstream, instances: '3' }, 'leave out --instances'],
  [[], { upstream: [...upstream, ...upstream] }, 'the same instance'],
  [[], { upstream, path: '/sse' }, 'name several'],
  [
    ['node'],
    { header: ['Bearer secret'] },
    /^--header number 1 must be "Name: value", in quotes and in ASCII.$/,
  ],
  [['node'], { arguments: '{}' }, '--call'],
  [['node'], { call, arguments: '[]' }, 'JSON object'],
  [['node'], { port: '80' }, 'is for --serve'],
])('%j with %j is refused', (command, options, message) => {
  expect(() => plan(command, options)).toThrow(message);
});

test('the reference names every option', () => {
  const page = readFileSync('src/content/docs/reference/rehearse.mdx', 'utf8');
  expect(rehearseCommand.options.map(({ long }) => long).filter((flag) => !page.includes(flag))).toEqual([]);
});
