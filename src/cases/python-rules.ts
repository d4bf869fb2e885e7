// The rules that the Python cases share. Each failure is worded for the reader who has to fix it.
import { ensure, type Check, type CheckBench } from '../../examples/harness/case.ts';
import { closeWith, connectHttp, type HttpClientKind } from '../engine/client/connect.ts';
import type { RepoClient } from '../engine/client/repo-client.ts';
import type { Connection, Fetch } from '../engine/connection.ts';
import type { Bench, Instance } from '../engine/scenario.ts';
import { sleep } from '../engine/wait.ts';
import { ensureCall, SSE_URL } from './ensure-call.ts';
import { send } from './raw-request.ts';
import { ensureCallRefused } from './refusals.ts';
import {
  NEW_CLIENT,
  requireBothTransports,
  requireNoSession,
  requireOverlap,
  serveUnderTest,
  type ServerUnderTest,
} from './server-rules.ts';
import { INITIALIZE, requireKeptApart } from './steps.ts';

const FOREIGN_HOST = 'http://other.example:3000';
const FOREIGN_ORIGIN = { origin: 'https://other.example' };
const HEALTH_URL = 'http://localhost:3000/health';
const WORKERS_LIMIT_MS = 30_000;
const CONNECTIONS_AT_ONCE = 8;

/** As `requireWebPagesRefused`, but the Python SDK and fastmcp answer a foreign Host with 421. */
export function requireForeignRefused(server: ServerUnderTest, path = '/mcp'): Promise<boolean> {
  return server.require('A foreign Host gets 421, and a foreign Origin gets 403', async () => {
    await ensureCallRefused(server, 'A foreign Host', 421, { url: FOREIGN_HOST + path });
    await ensureCallRefused(server, 'A foreign Origin', 403, {
      url: `http://localhost:3000${path}`,
      headers: FOREIGN_ORIGIN,
    });
  });
}

export function requireSseGuarded(server: ServerUnderTest): Promise<boolean> {
  return server.require('/sse refuses a foreign Origin too', async () => {
    const { status } = await send(server.fetch, { method: 'GET', url: SSE_URL, headers: FOREIGN_ORIGIN });
    ensure(status === 403, `GET /sse with a foreign Origin was answered ${status}, not 403.`);
  });
}

/** The check of a migration that adds a stateless /mcp beside /sse. Only SDK 2 serves 2026-07-28. */
export function besideSse(title: string, generation: 'sdk1' | 'sdk2'): Check {
  return {
    title,
    beforeFails: { requirement: NEW_CLIENT, symptom: 'Not Found' },
    async run(bench) {
      const server = await serveUnderTest(bench);
      const client = await requireBothTransports(server);
      if (!client) return;
      await requireNoSession(server, client);
      if (generation === 'sdk2')
        await bench.require('A 2026-07-28 client calls the tool at /mcp', () =>
          server.run('modern', '2026 client'),
        );
      await requireForeignRefused(server);
      await requireSseGuarded(server);
    },
  };
}

/** The check of /mcp inside an app that has a start-up and a /health route of its own. */
export function insideFastApi(title: string, symptom: string | RegExp): Check {
  return {
    title,
    beforeFails: { requirement: NEW_CLIENT, symptom },
    async run(bench) {
      const server = await serveUnderTest(bench);
      const clients: RepoClient[] = [];
      const served = await bench.require(NEW_CLIENT, async () => {
        clients.push(await server.run());
        const { status, headers } = await send(server.fetch, { message: INITIALIZE });
        ensure(status === 200, `POST /mcp was redirected to ${headers.get('location')}.`);
      });
      await bench.require('The app’s own start-up and routes still work', async () => {
        const { status, body } = await send(server.fetch, { method: 'GET', url: HEALTH_URL });
        ensure(body.includes('ready'), `GET /health was answered ${status}: ${body}`);
      });
      if (served) await requireOverlap(server, clients);
    },
  };
}

/** Clients of both transports, which know the server by the URL `base` and reach it through `proxy`. */
export async function requireBothBehindProxy(
  bench: CheckBench,
  server: ServerUnderTest,
  base: string,
  proxy = (fetch: Fetch): Fetch => fetch,
): Promise<boolean> {
  const clients: RepoClient[] = [];
  const kinds: [kind: HttpClientKind, name: string, url: string, from: string][] = [
    ['streamable-http', 'A Streamable HTTP', `${base}/mcp`, 'New client'],
    ['http-sse', 'An HTTP+SSE', `${base}/sse`, 'Old client'],
  ];
  for (const [kind, name, url, from] of kinds) {
    await bench.require(`${name} client calls the tool at ${url}`, async () => {
      const fetch = proxy(bench.fetchTo(server.process, { from }));
      const client = await closeWith(bench, connectHttp(kind, url, fetch));
      await ensureCall(client);
      clients.push(client);
    });
  }
  return clients.length === kinds.length && requireKeptApart(bench, server.github, async () => clients);
}

/**
 * A traced connection to each of two workers. The kernel chooses the worker that gets a connection,
 * so this opens connections until GET /health has named two.
 */
export async function twoWorkersOf(server: Instance, bench: Bench): Promise<[Fetch, Fetch]> {
  for (
    const deadline = Date.now() + WORKERS_LIMIT_MS;
    Date.now() < deadline;
    await sleep(100, bench.signal)
  ) {
    const connections = Array.from({ length: CONNECTIONS_AT_ONCE }, () => server.connect());
    const close = (): void => connections.forEach((connection) => connection.close());
    const workers = new Map<string, Connection>();
    await Promise.all(
      connections.map(async (connection) =>
        workers.set(await (await connection.fetch(HEALTH_URL)).text(), connection),
      ),
    );
    const [a, b] = [...workers.values()].map(
      (connection, index) =>
        bench.trace({ name: `Worker ${'AB'[index]}`, connect: () => connection }).connect().fetch,
    );
    if (a && b) {
      bench.defer(close);
      return [a, b];
    }
    close();
  }
  throw new Error('One worker answered every GET /health.');
}
