import type { Check } from '../../harness/case.ts';
import { requireBothBehindProxy } from '../../../src/cases/python-rules.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';
import { rawResponse, type Fetch } from '../../../src/engine/connection.ts';

const PREFIX = '/github';
const BASE = `http://localhost:3000${PREFIX}`;

const stripping =
  (inner: Fetch): Fetch =>
  async (url, init) =>
    String(url).startsWith(`${BASE}/`)
      ? inner(String(url).replace(PREFIX, ''), init)
      : rawResponse(
          `The proxy serves nothing at ${new URL(url).pathname}, which lacks ${PREFIX}.`,
          { status: 404 },
        );

export default {
  title: 'Tell uvicorn the prefix that the proxy strips',
  beforeFails: {
    requirement: `An HTTP+SSE client calls the tool at ${BASE}/sse`,
    symptom: 'The proxy serves nothing at /messages/',
  },
  async run(bench) {
    bench.emit({
      type: 'note',
      text: `A simulated proxy strips ${PREFIX}. You see each request as it reaches the server.`,
    });
    await requireBothBehindProxy(bench, await serveUnderTest(bench), BASE, stripping);
  },
} satisfies Check;
