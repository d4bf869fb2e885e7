import { connectTo, ensureTrueResult, serveAttempt } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { crossOriginFetch } from '../../../src/cases/cross-origin.ts';
import { randomBetween } from '../../../src/cases/fresh-github.ts';
import { ensureOverlappingCalls } from '../../../src/cases/overlap.ts';
import { ensureAllRefused, type Requests } from '../../../src/cases/refusals.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';

const DASHBOARD = 'https://dashboard.example.com';
const LOOK_ALIKES = [
  `${DASHBOARD}.elsewhere.example`,
  'https://my-dashboard.example.com',
  'https://old.dashboard.example.com',
  'https://dashboard.example.co',
  'https://dashboard-example.com',
  'http://dashboard.example.com',
  `${DASHBOARD}:8443`,
];
const SEEM_HARMLESS = [
  'https://localhost.elsewhere.example',
  'http://localhost:5173',
  'http://localhost:3000',
  'http://127.0.0.1:5173',
  'chrome-extension://helper',
  'null',
];
const FOREIGN = 'Any other origin gets 403, and the tool does not run';

const callsFrom = (origins: string[]): Requests =>
  Object.fromEntries(origins.map((origin) => [`A call from ${origin}`, { headers: { origin } }]));

export default {
  title: 'Reject a foreign origin',
  beforeFails: { requirement: FOREIGN, symptom: 'answered 200' },
  async run(bench) {
    const subject = await serveAttempt(bench);
    const { github, fetch, connect } = subject;
    let desktop: RepoClient | undefined;

    function ensureRefused(requests: Requests): Promise<void> {
      ensure(desktop, 'This needs a client that sends no Origin, and it could not connect.');
      return ensureAllRefused(subject, desktop, 403, requests);
    }

    await bench.require('Clients that send no Origin call the tool', async () => {
      desktop = await connect();
      await ensureOverlappingCalls(github, [desktop, await connect()]);
    });

    await bench.require('The dashboard calls the tool, and may read the answer', async () => {
      const client = await connectTo(bench, crossOriginFetch(fetch, DASHBOARD));
      await ensureTrueResult(client, github.invent());
    });

    await bench.require(FOREIGN, () => {
      const origin = `https://site-${randomBetween(100, 999)}.example`;
      const headers = { origin };
      return ensureRefused({
        ...callsFrom([origin, ...SEEM_HARMLESS]),
        [`tools/list from ${origin}`]: { headers, message: { id: 1, method: 'tools/list' } },
        [`A GET from ${origin}`]: { headers, method: 'GET' },
      });
    });

    await bench.require('An origin that only resembles the dashboard gets 403', () =>
      ensureRefused(callsFrom(LOOK_ALIKES)),
    );

    await bench.require('A foreign Host still gets 403', () =>
      ensureRefused({ 'A call for rebound.example': { url: 'http://rebound.example:3000/mcp' } }),
    );
  },
} satisfies Check;
