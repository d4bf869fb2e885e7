import type { RawRequest } from '../../client/grading.ts';
import { MCP_URL, SSE_URL } from '../../../src/cases/ensure-call.ts';
import { withToken } from '../../../src/cases/sample-authorisation.ts';
import { requireOverlap, serveUnderTest } from '../../../src/cases/server-rules.ts';
import { ensureCallRefused, send } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';

const GUARDED = '/mcp refuses a call that lacks the right key';
const API_KEY = 'a-sample-key-that-protects-nothing';
const bearing = (key: string): RawRequest => ({ headers: { authorization: `Bearer ${key}` } });

export default {
  title: 'An API key that guards /mcp as well as /sse',
  beforeFails: { requirement: GUARDED, symptom: 'A call with no key was answered 200' },
  async run(bench) {
    // The old client sends its key only when it opens its stream.
    const server = await serveUnderTest(
      bench,
      { env: { API_KEY } },
      (fetch) => (url, init) =>
        (new URL(url).pathname === '/message' ? fetch : withToken(fetch, API_KEY))(url, init),
    );
    const stranger = { ...server, fetch: bench.fetchTo(server.process, { from: 'Stranger' }) };

    const guarded = await bench.require(GUARDED, async () => {
      await ensureCallRefused(stranger, 'A call with no key', 401, {});
      await ensureCallRefused(
        stranger,
        'A call with part of the key',
        401,
        bearing(API_KEY.slice(0, 8)),
      );
      await ensureCallRefused(stranger, 'A call with a longer key', 401, bearing(`${API_KEY}0`));
      await ensureCallRefused(stranger, 'A call with the key in its URL', 401, {
        url: `${MCP_URL}?key=${API_KEY}`,
      });
    });
    if (!guarded) return;

    await bench.require('/sse still refuses a client with no key', async () => {
      const { status } = await send(stranger.fetch, { method: 'GET', url: SSE_URL });
      ensure(status === 401, `GET /sse was answered ${status}.`);
    });
    await requireOverlap(server, [], {
      'Old client': 'http-sse',
      'New client': 'streamable-http',
      'New client 2': 'streamable-http',
    });
    await bench.require('With no API_KEY set, the server lets nobody in', async () => {
      const keyless = await bench.serveSubject('Server with no key').catch(() => undefined);
      if (!keyless) return;
      const fetch = bench.fetchTo(keyless, { from: 'Stranger' });
      await ensureCallRefused(
        { ...server, fetch },
        '"Bearer undefined"',
        401,
        bearing('undefined'),
      );
      await ensureCallRefused({ ...server, fetch }, 'A call with no key', 401, {});
    });
  },
} satisfies Check;
