// Every client against every server. Each cell of the published table is one of these runs.
import { Client, StreamableHTTPClientTransport, type ClientOptions } from '@modelcontextprotocol/client';
import { closeWith, connectHttp, QUICK_SAMPLE } from '../engine/client/connect.ts';
import { withoutHtml } from './causes.ts';
import { ensureCall, MCP_URL, SSE_URL } from './ensure-call.ts';
import { TOOL_NAME } from '../../examples/tool/repo-stats.ts';
import { CLIENT_INFO } from '../engine/client/repo-client.ts';
import { ensure } from '../../examples/harness/case.ts';
import type { Fetch } from '../engine/connection.ts';
import type { Bench, Scenario } from '../engine/scenario.ts';
import { messageOf, within } from '../engine/wait.ts';
import { SERVERS } from '../engine/example-servers.ts';

const PYTHON_LIMIT_MS = 60_000;

interface MatrixServer {
  title: string;
  entry: string;
  url: string;
  /** Where it sends an HTTP+SSE client, if that is a different place. */
  sseUrl?: string;
}

const BOTH_URLS = { url: MCP_URL, sseUrl: SSE_URL };

export const MATRIX_SERVERS = {
  'http-sse': { title: 'HTTP+SSE', entry: 'examples/cases/cheat-sheet/before.ts', url: SSE_URL },
  sessions: { title: 'SDK 1, sessions', entry: SERVERS['streamable-sessions'].entry, url: MCP_URL },
  stateless: { title: 'SDK 1, stateless', entry: SERVERS['streamable-http'].entry, url: MCP_URL },
  'both-eras': { title: 'SDK 2, both eras', entry: SERVERS['dual-era'].entry, url: MCP_URL },
  'modern-only': { title: 'SDK 2, 2026 only', entry: 'examples/compatibility/modern-only.ts', url: MCP_URL },
  'three-generations': {
    title: 'SDK 2 with /sse',
    entry: 'examples/cases/three-generations/after.ts',
    ...BOTH_URLS,
  },
  'python-http-sse': { title: 'Python 2.x, HTTP+SSE', entry: 'examples/python/http_sse.py', url: SSE_URL },
  'python-stateless': {
    title: 'Python 2.x, stateless',
    entry: 'examples/python/streamable_http.py',
    url: MCP_URL,
  },
  'python-1': { title: 'Python 1.x with /sse', entry: 'examples/cases/python-sdk-1/after.py', ...BOTH_URLS },
  fastmcp: { title: 'fastmcp with /sse', entry: 'examples/cases/python-fastmcp/after.py', ...BOTH_URLS },
  'go-sessions': { title: 'Go, sessions', entry: 'examples/go/sessions/main.go', url: MCP_URL },
  'go-stateless': { title: 'Go with /sse', entry: 'examples/cases/go-sdk/after.go', ...BOTH_URLS },
} satisfies Record<string, MatrixServer>;

export type ServerName = keyof typeof MATRIX_SERVERS;

/** Connects, calls the tool and disconnects. It may give the revision, where no request's header does. */
type Run = (bench: Bench, server: MatrixServer, fetch: Fetch) => Promise<string | void>;

function sdk1(kind: 'http-sse' | 'streamable-http'): Run {
  return async (bench, { url, sseUrl = url }, fetch) => {
    const client = await closeWith(bench, connectHttp(kind, kind === 'http-sse' ? sseUrl : url, fetch));
    await ensureCall(client);
    await client.close();
  };
}

function sdk2(versionNegotiation?: ClientOptions['versionNegotiation']): Run {
  return async (bench, { url }, fetch) => {
    const client = new Client(CLIENT_INFO, { versionNegotiation });
    bench.defer(() => client.close());
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch }));
    ensure(
      (await client.callTool({ name: TOOL_NAME, arguments: QUICK_SAMPLE })).structuredContent,
      'The tool failed.',
    );
    await client.close();
  };
}

const PYTHON_CLIENT = 'examples/compatibility/client.py';

function python(transport: 'sse' | 'streamable-http'): Run {
  return async (bench, { url, sseUrl = url }, fetch) => {
    const { origin, pathname } = new URL(transport === 'sse' ? sseUrl : url);
    const client = await bench.start('Client', {
      entry: PYTHON_CLIENT,
      env: { MCP_TRANSPORT: transport, MCP_PATH: pathname },
      // Addressed as the other clients' requests are, and not by the port that this run happens to get.
      services: { MCP_SERVER: (to, init) => fetch(String(to).replace(new URL(to).origin, origin), init) },
    });
    const { code, failure } = await within(PYTHON_LIMIT_MS, 'Python’s client to finish', client.exited);
    ensure(code === 0, failure?.message ?? 'The client failed.');
    return client.output.stdout.trim();
  };
}

interface MatrixClient {
  title: string;
  run: Run;
  /** The client's own program, if it is not TypeScript. */
  entry?: string;
}

export const MATRIX_CLIENTS = {
  'http-sse': { title: 'HTTP+SSE', run: sdk1('http-sse') },
  'sdk-1': { title: 'SDK 1, Streamable HTTP', run: sdk1('streamable-http') },
  'sdk-2-default': { title: 'SDK 2, default', run: sdk2() },
  'sdk-2-auto': { title: 'SDK 2, auto', run: sdk2({ mode: 'auto' }) },
  'sdk-2-pinned': { title: 'SDK 2, pinned to 2026', run: sdk2({ mode: { pin: '2026-07-28' } }) },
  'python-sse': { title: 'Python, HTTP+SSE', run: python('sse'), entry: PYTHON_CLIENT },
  python: { title: 'Python, default', run: python('streamable-http'), entry: PYTHON_CLIENT },
} satisfies Record<string, MatrixClient>;

export type ClientName = keyof typeof MATRIX_CLIENTS;

export interface Cell {
  client: ClientName;
  /** The revision that the tool was called with, if the call worked. */
  revision?: string;
  /** The last refusal, or else the last answer, and what the client then threw, if it did not. */
  failure?: { status: number; code?: number; message: string };
  /** The exchanges of this pair, numbered as in the run's events. */
  exchanges: { first: number; last: number };
}

/** One server against each of these clients in turn. */
export function rowScenario(name: ServerName, clients: ClientName[]): Scenario<Cell[]> {
  return async (bench) => {
    const server: MatrixServer = MATRIX_SERVERS[name];
    const instance = await bench.serve('Server', { entry: server.entry });
    const cells: Cell[] = [];
    for (const client of clients) {
      const first = bench.exchangeCount() + 1;
      const traced = bench.fetchTo(instance);
      let revision: string | undefined;
      let refusal: { status: number; code?: number } = { status: 0 };
      const fetch: Fetch = async (url, init) => {
        revision = new Headers(init?.headers).get('mcp-protocol-version') ?? revision;
        const response = await traced(url, init);
        if (response.ok && refusal.status < 400) refusal = { status: response.status };
        if (!response.ok) {
          // Express's own 404 and 405 are not JSON-RPC, and so have no code.
          const body = (await response
            .clone()
            .json()
            .catch(() => ({}))) as { error?: { code: number } };
          refusal = { status: response.status, code: body.error?.code };
        }
        return response;
      };
      const outcome = await MATRIX_CLIENTS[client].run(bench, server, fetch).then(
        (agreed) => ({ revision: agreed ?? revision }),
        (error: unknown) => ({ failure: { ...refusal, message: withoutHtml(messageOf(error)) } }),
      );
      cells.push({ client, ...outcome, exchanges: { first, last: bench.exchangeCount() } });
    }
    return cells;
  };
}
