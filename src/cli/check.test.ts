import { expect, test } from 'vitest';
import { fakeMcp, refuse, send, serve } from '../../tests/doubles/fake-mcp.ts';
import { runNode } from '../../tests/support/run-command.ts';

const check = (...args) => runNode(['src/cli/main.ts', 'check', ...args]);

test('a conforming server: exit 0, and the report as JSON', async () => {
  using server = await serve(fakeMcp({ sessions: true }));
  const { code, stdout } = await check(server.url, '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    url: server.url,
    checkedAt: expect.stringMatching(/^\d{4}-/),
    access: 'open',
    transports: ['streamable-http'],
    revisions: ['2025-11-25'],
    session: 'enforced',
    unknownRevision: 'substituted',
    getStream: 'not-offered',
    findings: [],
  });
});

test('the report leads with plain sentences, and hides a key in the URL', async () => {
  using server = await serve(fakeMcp({ sessions: true }));
  const { stdout } = await check(`${server.url}?api_key=hunter2`);
  expect(stdout.split('\n\n')[1]).toMatch(
    /^Found no errors and no warnings\.\nThe server speaks Streamable HTTP\./,
  );
  expect(stdout).not.toMatch(/substituted|not-offered|enforced|hunter2/);
});

test('a fault: exit 1, with evidence that holds no secret and no escape code', async () => {
  const first = (req, res) =>
    req.method === 'GET' && refuse(res, 404, `\x1b[2J${req.headers.authorization.slice(7)}`);
  using server = await serve(fakeMcp({ first }));
  const { code, stdout } = await check(
    server.url,
    '-H',
    'Authorization: Bearer hunter2',
    '--guide',
    'http://guide.test/lab',
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /error get-stream: .*\n +Evidence .*\\u001b\[2J\[hidden\].*\n +Rule .*2025-11-25.*\n.*\n +Fix /,
  );
  expect(stdout).toContain('http://guide.test/lab/troubleshoot/get-stream/');
  expect(stdout).not.toContain('hunter2');
  expect(stdout).not.toContain('\x1b');
});

test.each([
  ['not-mcp', (_req, res) => res.end('<p>Hello')],
  ['auth-required', (_req, res) => send(res, 401)],
  ['unreachable', (_req, res) => send(res, 503)],
])('%s: exit 2', async (access, handler) => {
  using server = await serve(handler);
  const { code, stdout } = await check(server.url, '--json');
  expect([code, JSON.parse(stdout).access]).toEqual([2, access]);
});

test.concurrent.each([
  [['-H', 'hunter2'], 'Name: value'],
  [['-H', 'Authorization:', 'Bearer', 'hunter2'], 'needs quotes'],
  [['--window', 'hunter2'], 'Expected seconds'],
  [['--token=hunter2'], "unknown option '--token'"],
  [['-thunter2'], "unknown option '-t'"],
  [['--header Authorization: hunter2'], "unknown option '--header'"],
  [['--origin', 'hunter2'], '--origin must be'],
])('bad arguments %j: exit 2', async (args, message) => {
  using server = await serve(fakeMcp());
  const { code, stderr } = await check(server.url, ...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('hunter2');
});
