import { spawnServer } from '../support/spawn-server.ts';
import { medians, type Benchmark } from './measure.ts';
import autocannon from 'autocannon';

const CALL = { name: 'github_repo_stats', arguments: { owner: '_sample', repo: 'lighthouse' } };
const LEGACY = { headers: { 'mcp-protocol-version': '2025-11-25' }, params: CALL };
const MODERN = {
  headers: { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': CALL.name },
  params: {
    ...CALL,
    _meta: {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    },
  },
};

async function callsPerSecond(url, { headers, params }) {
  const result = await autocannon({
    url,
    method: 'POST',
    connections: 16,
    duration: 2,
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    verifyBody: (body) => body.includes('"stars":4210'),
  });
  if (result.errors + result.non2xx + result.mismatches > 0) throw new Error(`Some calls to ${url} failed.`);
  return result.requests.total / result.duration;
}

const start = (entry) => spawnServer(['--import', './tests/bench/baselines/stub-github.ts', entry]);

export default (async () => {
  const measurements = [];
  for (const [server, baseline, request, atLeast] of [
    ['streamable-http.ts', 'sdk1-documented.ts', LEGACY, 2.5],
    ['dual-era.ts', 'sdk2-documented.ts', MODERN, 1.5],
  ]) {
    await using ours = await start(`examples/servers/${server}`);
    await using documented = await start(`tests/bench/baselines/${baseline}`);
    const samplers = [ours, documented].map(
      ({ url }) =>
        () =>
          callsPerSecond(url, request),
    );
    // To warm both sides up.
    await medians(2, ...samplers);
    const [value, theirs] = await medians(3, ...samplers);
    measurements.push({
      name: `Calls a second, ${server}`,
      unit: 'calls/s',
      ours: value,
      against: { name: "the SDK's documented pattern, with the same request log", value: theirs },
      target: { on: 'ratio', atLeast },
    });
  }
  return measurements;
}) satisfies Benchmark;
