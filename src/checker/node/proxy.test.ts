import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { fakeMcp, send, serve } from '../../../tests/doubles/fake-mcp.ts';
import { faultsOf } from '../../../tests/support/checking.ts';
import { runNode } from '../../../tests/support/run-command.ts';
import { check } from '../check.ts';
import { survey } from '../survey/run.ts';
import { createNetwork } from './network.ts';
import { proxyFor } from './proxy.ts';

// An address that is only ever named to the test's proxy, which dials nothing but the test's server.
const PUBLIC = '93.184.215.14';
const NAMES = { 'public.test': PUBLIC, 'inner.test': '10.0.0.8' };
const resolve = async (name) =>
  NAMES[name] ? [{ address: NAMES[name], family: 4 }] : Promise.reject(new Error('ENOTFOUND'));

function useProxy(proxy, noProxy = '') {
  const values = { http_proxy: proxy, https_proxy: proxy, all_proxy: '', no_proxy: noProxy };
  for (const [name, value] of Object.entries(values))
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, value);
}
afterEach(() => vi.unstubAllEnvs());

/** A forward proxy that notes where it is asked to go, and goes to `handler` whatever that is. */
async function proxyTo(handler, onTunnel) {
  const server = await serve(handler);
  const target = { host: '127.0.0.1', port: Number(new URL(server.url).port) };
  const asked = new Set();
  const proxy = createServer((req, res) => {
    const { host, pathname, search } = new URL(req.url);
    asked.add(host);
    const onward = request({ ...target, path: pathname + search, method: req.method, headers: req.headers });
    onward.on('response', (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers)));
    req.pipe(onward).on('error', () => res.destroy());
  }).on('connect', (req, socket) => {
    asked.add(`CONNECT ${req.url}`);
    socket.on('error', () => {});
    if (onTunnel) return onTunnel(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .pipe(connect(target))
      .on('error', () => socket.destroy())
      .pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  useProxy(`http://user:hunter2@127.0.0.1:${proxy.address().port}`);
  const close = () => [server.close(), proxy.close().closeAllConnections()];
  return { asked, server, [Symbol.dispose]: close };
}

async function checkThrough(address) {
  const url = new URL(address);
  const { endpoint } = await createNetwork({ resolve }).routeTo(url, true);
  return check(url, { endpoint, windowMs: 1000 });
}

const surveyThrough = (url, typed) =>
  survey(
    { urls: [new URL(url)], skipped: [] },
    { network: createNetwork({ resolve }), typed, only: 'get-stream', concurrency: 1, perHost: 1 },
  );

test('a name that only the proxy can resolve is checked', async () => {
  using proxy = await proxyTo(fakeMcp({ sessions: true }));
  const report = await checkThrough('http://outside.test/mcp');
  expect([report.session, faultsOf(report), [...proxy.asked]]).toEqual(['enforced', [], ['outside.test']]);
});

test('https goes through a tunnel', async () => {
  using proxy = await proxyTo(fakeMcp());
  expect((await checkThrough('https://outside.test/mcp')).incomplete).toContain('speaks plain HTTP');
  expect([...proxy.asked]).toEqual(['CONNECT outside.test:443']);
});

test('the proxy’s refusal is not taken for the server’s', async () => {
  using proxy = await proxyTo(fakeMcp(), (socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  const report = await checkThrough('https://outside.test/mcp');
  expect(report).toMatchObject({
    access: 'unreachable',
    incomplete: expect.stringMatching(/your proxy.*403/),
  });
  expect(proxy.server.requests).toEqual([]);
  expect(JSON.stringify(report)).not.toContain('hunter2');
});

test('the command ends although the proxy never answers', async () => {
  using proxy = await proxyTo(fakeMcp(), () => {});
  const url = proxy.server.url.replace('http:', 'https:');
  const args = ['src/cli/main.ts', 'check', url, '--timeout', '0.3', '--window', '0.3'];
  const { code, stderr } = await runNode(args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/through the proxy at 127\.0\.0\.1:\d+\./)]);
});

test('NO_PROXY, and loopback behind another machine’s proxy, go directly', () => {
  useProxy('http://proxy.test:3128', '.inner.test');
  const hosts = ['public.test', 'mcp.inner.test', 'localhost:3000'];
  expect(hosts.map((host) => proxyFor(new URL(`https://${host}`))?.port)).toEqual([
    '3128',
    undefined,
    undefined,
  ]);
});

test('a survey gives the proxy the address that it judged, not a name to resolve again', async () => {
  using proxy = await proxyTo(fakeMcp());
  expect((await surveyThrough('http://public.test/mcp', false)).results).toMatchObject([
    { getStream: 'not-offered' },
  ]);
  expect([...proxy.asked]).toEqual([`CONNECT ${PUBLIC}:80`]);
  expect(proxy.server.requests[0].headers.host).toBe('public.test');
});

test.each(['inner.test', 'unresolved.test'])('a survey never asks the proxy for %s', async (host) => {
  using proxy = await proxyTo((_req, res) => send(res, 307, undefined, { location: `http://${host}/` }));
  await surveyThrough(`http://${host}/`, false);
  await surveyThrough('http://public.test/', false);
  await surveyThrough('http://public.test/', true);
  expect([...proxy.asked]).toEqual([`CONNECT ${PUBLIC}:80`, 'public.test']);
});
