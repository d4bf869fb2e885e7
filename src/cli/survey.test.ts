import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fakeMcp, send, serve } from '../../tests/doubles/fake-mcp.ts';
import { runCommand, runNode } from '../../tests/support/run-command.ts';

const SURVEY = ['src/cli/main.ts', 'survey'];
const survey = (args, input) => runNode([...SURVEY, ...args], { input });

function registryOf(pages) {
  return serve((req, res) => {
    const page = Number(new URL(req.url, 'http://localhost').searchParams.get('cursor'));
    send(res, 200, { servers: pages[page], metadata: { nextCursor: pages[page + 1] && String(page + 1) } });
  });
}

const entry = (name, url, official = {}, type = 'streamable-http') => ({
  server: { name, remotes: [{ type, url }] },
  _meta: { 'io.modelcontextprotocol.registry/official': { status: 'active', isLatest: true, ...official } },
});

test('a whole survey, with a bad row', async () => {
  using server = await serve(fakeMcp());
  const { code, stdout, stderr } = await survey(
    ['-', '--json'],
    `name;url\none;${server.url}\ntwo;none yet\n`,
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining('row 3')]);
  expect(JSON.parse(stdout)).toMatchObject({
    total: 1,
    counts: { getStream: { 'not-offered': 1, open: 0 }, session: { none: 1 } },
    skipped: [{ source: 'row 3' }],
    results: [{ url: server.url, findings: [] }],
  });
});

test('a registry’s pages, and its text in each format', async () => {
  using server = await serve(fakeMcp());
  const hostile = '=1+1|<b>\x1b[2J';
  using registry = await registryOf([
    [
      entry(hostile, `${server.url}?deleted`, { status: 'deleted' }),
      entry('old', server.url, { isLatest: false }),
    ],
    [
      entry('sse', server.url, {}, 'sse'),
      entry('template', `${server.url}/{tenant}`),
      { server: { name: 'local' } },
    ],
    [entry('first', server.url), entry('second', `${server.url}?2`)],
  ]);
  const args = [
    '--registry',
    new URL(registry.url).origin,
    '--limit',
    '1',
    '--only',
    'get-stream',
    '--allow-private',
  ];
  const [table, markdown, csv] = await Promise.all(
    ['table', 'markdown', 'csv'].map(async (format) => (await survey([...args, '--format', format])).stdout),
  );
  expect(new Set(server.requests.map(({ url }) => url))).toEqual(new Set(['/mcp']));
  expect(registry.requests[0].url).toBe('/v0.1/servers?limit=100&version=latest');
  expect(table).toMatch(
    /not-offered +1 of 1 +100.0%[^]*Surveyed at \d{4}-.* 1 tested, 4 not tested\. Not measured: access/,
  );
  expect(table + markdown + csv).not.toContain('\x1b');
  expect(markdown).toContain('=1+1\\|\\<b\\>');
  const { data } = Papa.parse(csv.trim(), { header: true });
  expect(data[0]).toMatchObject({ url: server.url, getStream: 'not-offered', totalTested: '1' });
  expect(data[1]).toMatchObject({ url: expect.stringMatching(/^'=1/), notTested: 'The entry is deleted.' });
});

test('Ctrl-C keeps what is done', async () => {
  using server = await serve((req, res) => (req.url.endsWith('?1') ? send(res, 405) : child.kill('SIGINT')));
  const options = ['-', '--only', 'get-stream', '--window', '60', '--concurrency', '1', '--json'];
  const child = spawn(process.execPath, [...SURVEY, ...options]);
  child.stdin.end([1, 2, 3].map((n) => `${server.url}?${n}`).join('\n'));
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect(code).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ total: 1, interrupted: true, skipped: [{}, {}] });
});

test('Ctrl-C that ends the reader of a pipe too leaves it the finished rows, and saves the report', async () => {
  using server = await serve((req, res) => req.url.endsWith('?2') && send(res, 405));
  const child = spawn(process.execPath, [
    ...SURVEY,
    '-',
    '--only',
    'get-stream',
    '--window',
    '60',
    '--format',
    'csv',
  ]);
  child.stdin.end(`${server.url}?1\n${server.url}?2`);
  const [rows] = await once(child.stdout, 'data');
  expect(String(rows)).toMatch(/^url,.*\n.*\?2,not-offered/);
  await once(child.stdout.destroy(), 'close');
  child.kill('SIGINT');
  const [, saved] = /saved in (.*)/.exec(await text(child.stderr));
  expect(readFileSync(saved, 'utf8')).toMatch(/\?2,not-offered[^]*\?1,,The survey was interrupted/);
  rmSync(path.dirname(saved), { recursive: true });
});

test('a hang-up ends the sessions that are open', async () => {
  const answer = fakeMcp({ sessions: true });
  using server = await serve((req, res, ...rest) =>
    server.requests.at(-1).message.method === 'tools/list' ? child.kill('SIGHUP') : answer(req, res, ...rest),
  );
  const child = spawn(process.execPath, [...SURVEY, '-', '--only', 'session']);
  child.stdin.end(server.url);
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect(server.requests.at(-1).method).toBe('DELETE');
});

test.skipIf(!existsSync('/dev/full'))('output to a full disk is a failure', async () => {
  const { code, stderr } = await runCommand('sh', [
    '-c',
    '"$0" src/cli/main.ts explain --json x > /dev/full',
    process.execPath,
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('no space left')]);
});

test('no key is repeated, from a URL, a server’s answer or a mistaken argument', async () => {
  const KEY = 'k3yAbC9dEf8GhI7jKl6MnO5p';
  using server = await serve((req, res) => res.writeHead(400).end(`Bad request for ${req.url}`));
  const results = await Promise.all([
    survey(['-', '--json'], `${server.url}?api_key=${KEY}\n${server.url}/s/${KEY}/mcp\ntoken ${KEY}`),
    survey(['-', `--header=Authorization: Bearer ${KEY}`]),
    survey(['-', 'Bearer', KEY]),
    survey([`${server.url}?k=${KEY}`]),
    survey(['-', '--limit', KEY]),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 2, 2, 2, 2]);
  expect(JSON.parse(results[0].stdout).results[0].url).toBe(`${server.url}?api_key=REDACTED`);
  expect(JSON.stringify(results)).not.toContain(KEY);
});
