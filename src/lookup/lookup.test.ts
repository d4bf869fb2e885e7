import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { healthyLog } from '../../tests/support/healthy-log.ts';
import { FAULTS } from './catalogue.ts';
import heldOut from './held-out-reports.json';
import { knownFault } from './known-fault.ts';
import { MAX_CHARACTERS } from './limit.ts';
import { lookUp } from './lookup.ts';
import { reports, titles, uncovered } from './reported-errors.json';
import { VAGUE_MESSAGES } from './vague.ts';

const slugsFor = (text) => lookUp(text).map(({ fault }) => fault.slug);
/** A Python server shows these as a hang or as growing memory, with no message. */
const SILENT_IN_PYTHON = ['body-consumed', 'get-stream', 'idle-timeout', 'session-leak'];
const SEEDED = { seed: 6, numRuns: 100 };

test.each([
  ['fails since we added a second pod', 'wrong-instance'],
  ['works in curl but not in my client', 'cors'],
  ['everything breaks when we redeploy', 'stale-session'],
  ['the stream dies after 5 minutes', 'idle-timeout'],
  ["customers are seeing each other's data", 'crossed-responses'],
  ['RAM usage keeps growing over days', 'session-leak'],
  ['progress shows up only at the very end', 'proxy-buffering'],
  ['Session not found, but only after a restart', 'stale-session'],
  ['Missing session ID, but only in the browser', 'cors'],
  ['406', 'accept-header'],
  [
    'Error POSTing to endpoint (HTTP 404): {"error":{"code":-32001,"message":"Session not found"}}',
    'wrong-instance',
  ],
  [
    'Error POSTing to endpoint (HTTP 404): {"error":{"code":-32600,"message":"Not found"}}',
    'lost-path-prefix',
  ],
])('"%s" is most likely %s', (text, slug) => {
  expect(slugsFor(text)[0]).toBe(slug);
});

test.each([
  ['a name in place of a sentence', 'SessionExpiredException', 'stale-session'],
  ['a status alone', 'java.lang.RuntimeException: Unexpected status code: 302', 'redirect'],
  ['words that no fault lists', 'Failed MCP launches show no reason', 'stdio-launch'],
])('%s finds the fault', (_form, text, slug) => {
  expect(slugsFor(text)[0]).toBe(slug);
});

test.each([
  'ModuleNotFoundError',
  'Executable not found in $PATH: "bunx"',
  "'uvx' is not recognized as an internal or external command, operable program or batch file.",
  "npx : The term 'npx' is not recognized as the name of a cmdlet, function, script file, or operable program.",
  'exec: "docker": executable file not found in $PATH',
  '/bin/sh: 1: npx: not found',
])('"%s" is a failed launch, though it does not name MCP', (text) => {
  expect(slugsFor(text)[0]).toBe('stdio-launch');
});

test.each([
  ['Failed to fetch', ['cors', 'connection-refused', 'tls-trust']],
  ["Couldn't connect", ['stdio-launch', 'connection-refused', 'auth-challenge']],
  ['MCP server "kittiwake": connection closed', ['stdio-launch', 'stdout-noise', 'idle-timeout']],
  ['HTTP 400', ['not-initialized', 'version-mismatch', 'transport-mismatch']],
])('"%s" gets its usual causes', (text, slugs) => {
  expect(slugsFor(text).slice(0, 3)).toEqual(slugs);
});

test('a cause beside a vague message comes first', () => {
  expect(slugsFor('Failed to connect: 307 from /mcp')[0]).toBe('redirect');
});

test.each(
  FAULTS.flatMap(({ slug }) => {
    const page = readFileSync(`src/content/docs/troubleshoot/${slug}.mdx`, 'utf8');
    return [...page.matchAll(/<Case slug="(python-.*?)"/g)].map(([, shown]) => [shown, slug]);
  }).filter(([, slug]) => !SILENT_IN_PYTHON.includes(slug)),
)('the failure of %s finds %s', (shown, slug) => {
  const { result } = JSON.parse(readFileSync(`src/content/recordings/${shown}.before.json`, 'utf8'));
  expect(slugsFor(result.requirements.find(({ held }) => !held).detail).slice(0, 3)).toContain(slug);
});

test('every usual cause is a fault', () => {
  const slugs = FAULTS.map(({ slug }) => slug);
  expect(slugs).toEqual(expect.arrayContaining(VAGUE_MESSAGES.flatMap(({ causes }) => causes)));
});

test.each([
  ['Already connected to a transport', ['shared-server']],
  ['Error: spawn npx ENOENT', ['stdio-launch']],
  ['Session not found', ['wrong-instance', 'stale-session']],
  ['PayloadTooLargeError: request entity too large', ['message-too-large']],
])('"%s" gets only the faults that have that message', (text, slugs) => {
  expect(slugsFor(text)).toEqual(slugs);
});

test('beside an exact match stands a fault that the rest of the text points to', () => {
  const text = `TypeError: FastMCP.__init__() got an unexpected keyword argument 'description'
    MCP error -32000: Connection closed`;
  expect(slugsFor(text)).toEqual(['stdio-launch', 'old-sdk']);
});

test.each([
  ['errors that it was tuned on', reports, 451],
  ['titles that it was tuned on', titles, 118],
  ['held-out errors', heldOut.errors, 42],
])('of the %s, no fewer than before have their fault in the top three', (_set, set, before) => {
  const found = set.filter(({ text, fault }) => slugsFor(text).slice(0, 3).includes(fault));
  expect(found.length).toBeGreaterThanOrEqual(before);
});

test.each([
  ['that it was tuned on', uncovered, 7],
  ['that were held out', heldOut.uncovered, 7],
])('of the errors with no page %s, no more than before get an answer', (_set, set, before) => {
  expect(set.filter(({ text }) => lookUp(text).length > 0).length).toBeLessThanOrEqual(before);
});

const ERROR = 'Bad Request: Server not initialized';

test.each(
  Object.entries({
    'a timestamp': `2026-10-04T10:15:04.406Z [error] ${ERROR}`,
    'colour codes': '\x1b[31mBad Request:\x1b[0m \x1b[1;31mServer\x1b[0m not initialized',
    'escaped colour codes': JSON.stringify('\x1b[31mBad Request:\x1b[0m\x1b[1mServer not initialized'),
    'JSON inside JSON': JSON.stringify({ log: JSON.stringify({ message: `failed\n${ERROR}\n` }) }),
    'a stack trace': `Error: ${ERROR}\r\n    at send (C:\\app\\client.js:404:17)\r\n    at async main (C:\\app\\index.js:406:3)`,
    'a wrapped line': 'Bad Request: Server not\n   │ initialized',
    capitals: ERROR.toUpperCase(),
    'a URL': `?error=${encodeURIComponent(ERROR)}`,
    HTML: `<pre>&quot;${ERROR.replaceAll(' ', '&nbsp;')}&quot;</pre>`,
    'a megabyte of log before it': healthyLog(1e6) + ERROR,
    'a megabyte of other errors before it': healthyLog(1e6).replaceAll('[info]', '[error]') + ERROR,
    'log on both sides': `${healthyLog(5e4)}${ERROR}\n${healthyLog(5e4)}`,
  }),
)('an error is known with %s', (_form, text) => {
  expect(knownFault(text)?.slug).toBe('not-initialized');
});

test.each([
  '',
  'error',
  'it does not work',
  'How do I bake sourdough bread?',
  'What is MCP?',
  'MCP error -32602: Invalid arguments for tool add\n    at Transport.read (/sdk/client/stdio.js:100:3)',
  'What is the difference between stdio and Streamable HTTP in MCP?',
  'java.sql.SQLException: Lock wait timeout exceeded; try restarting transaction',
  'my MCP tool returns the wrong weather for Paris',
  'MCP error -32602: Tool get_weather not found',
  "TypeError: Cannot read properties of undefined (reading 'map')",
  'Error: connect ECONNREFUSED 127.0.0.1:5432',
  'psycopg2.OperationalError: server closed the connection unexpectedly',
  'java.lang.NullPointerException at com.example.Main.main(Main.java:404)',
  'fatal: could not parse author script',
  'FATAL: password authentication failed for user "postgres"',
  'MCP error -32603: password authentication failed for user "app"',
  'Error executing tool search: Request failed with status code 403',
  'IssuerMismatchError: Issuer mismatch in authorization response',
  'MCP OAuth: token exchange failed with 400',
  'Failed to authenticate: OAuth session expired and could not be refreshed',
  'unity-mcp: Failed to connect to Unity: [Errno 61] Connection refused',
  "Error calling tool 'get_issue'",
  'pod is in CrashLoopBackOff',
  'SELECT name FROM users WHERE id = 404 ORDER BY created_at DESC;',
  'constructor __proto__ toString',
])('"%s" has no match', (text) => {
  expect(lookUp(text)).toEqual([]);
});

test('a line that differs from many others by its status alone is read', () => {
  const line = (status) => `10:15:04 [warn] "POST /mcp HTTP/1.1" ${status} 12\n`;
  expect(slugsFor(line(200).repeat(1000) + line(406))[0]).toBe('accept-header');
});

test('in a log, trouble that no page covers gets no match, and hides no fault', () => {
  const log = `${healthyLog(5e4)}[error] password authentication failed for user "app"\n${healthyLog(5e3)}`;
  expect(slugsFor(log)).toEqual([]);
  expect(slugsFor(`${log}[error] ${ERROR}`)[0]).toBe('not-initialized');
});

test('a log in which nothing went wrong has no match', () => {
  expect(lookUp(healthyLog(1e6))).toEqual([]);
});

test("a known error is a fault's own message, however short, and no symptom or common message", () => {
  expect(knownFault('Invalid Host: mcp.example.com')?.slug).toBe('host-and-origin');
  expect(knownFault('TypeError: Failed to fetch')).toBeUndefined();
  expect(knownFault('fails since we added a second pod')).toBeUndefined();
});

test('text past the limit is refused, and text at the limit is read to its end', () => {
  expect(slugsFor(ERROR.padStart(MAX_CHARACTERS))).toContain('not-initialized');
  expect(() => lookUp(ERROR.padStart(MAX_CHARACTERS + 1))).toThrow(
    'longer than the limit of 10 million characters',
  );
});

test('no surrounding text hides a known error', () => {
  const noise = fc.string({ unit: 'binary', maxLength: 300 });
  fc.assert(
    fc.property(noise, noise, (before, after) =>
      slugsFor(`${before}\n${ERROR}\n${after}`).includes('not-initialized'),
    ),
    SEEDED,
  );
});
