// Finds out how a reader's server is reached, and which tools it has, by starting it and trying.
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { closeWith, connectHttp, connectStdio, type HttpClientKind } from '../engine/client/connect.ts';
import type { Fetch } from '../engine/connection.ts';
import type { ClientKind } from '../engine/example-servers.ts';
import { ProgramError } from '../engine/runtime.ts';
import type { Bench, Instance, Scenario } from '../engine/scenario.ts';
import { messageOf, sleep, TimeoutError, within } from '../engine/wait.ts';
import type { Linked } from '../runtime/project/manifest.ts';

const START_LIMIT_MS = 20_000;
/** A server that answers on stdio may be about to listen too. */
const LISTEN_AFTER_STDIO_MS = 500;
const ANSWER_LIMIT_MS = 5000;
const MAX_PATHS = 12;
const MAX_TOOL_PAGES = 100;
const USUAL_PATHS = { 'streamable-http': '/mcp', modern: '/mcp', 'http-sse': '/sse' };
const SIGNS: Record<ClientKind, RegExp> = {
  'streamable-http': /StreamableHTTP\w*Transport|createMcpHandler/,
  modern: /createMcpHandler/,
  'http-sse': /SSEServerTransport|text\/event-stream/,
  stdio: /StdioServerTransport|serveStdio|process\.stdin/,
};

/** A server, and what the reader has said about reaching it. */
export interface Own {
  linked: Linked;
  headers: Headers;
  /** Found by trying, if it is empty. */
  path: string;
}

export interface Target {
  kind: ClientKind;
  url: string;
  tools: Tool[];
  /** Why no client can use it. It can still be checked. */
  problem?: string;
}

/** What both SDKs' clients have in common. */
export type ToolClient = Pick<Client, 'listTools' | 'callTool'>;

export function withHeaders(added: Headers, fetch: Fetch): Fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    added.forEach((value, name) => headers.set(name, value));
    return fetch(url, { ...init, headers });
  };
}

export async function listTools(client: ToolClient, signal: AbortSignal): Promise<Tool[]> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  for (let page = 0; page === 0 || (cursor && page < MAX_TOOL_PAGES); page++) {
    const listed = await within(START_LIMIT_MS, 'the list of tools', client.listTools({ cursor }), signal);
    tools.push(...listed.tools);
    cursor = listed.nextCursor;
  }
  return tools;
}

/** The paths in the code that may be the endpoint, likeliest first, also under each prefix that a router has. */
export function pathsIn(code: string, kind: HttpClientKind): string[] {
  const matches = (pattern: RegExp): string[] => Array.from(code.matchAll(pattern), ([, path]) => path!);
  const named = matches(/['"`](\/[\w./-]*(?:mcp|sse|stream|events?|connect)[\w./-]*)['"`?]/gi);
  const routes = matches(/\.(?:get|all|post)\(\s*['"`](\/[\w./-]*)['"`]/g);
  const prefixes = matches(/\.(?:use|route)\(\s*['"`](\/[\w./-]*\w)\/?['"`]/g);
  const usual = USUAL_PATHS[kind];
  const likely = [...named.filter((path) => path.endsWith(usual)), ...named];
  const mounted = prefixes.flatMap((prefix) => [...likely, ''].map((path) => prefix + path));
  // An HTTP+SSE server may crash on a POST that comes before its stream.
  const paths = [...likely, ...mounted, usual, ...routes, '/'].filter((path) => !/messages?\/?$/i.test(path));
  return [...new Set(paths)].slice(0, MAX_PATHS);
}

/** A server may accept only its own port in the Host header, and usually prints it. */
function originOf({ output }: Instance): string {
  const [, port = '3000'] = /(?:[\w\]]:|port\W{1,3})(\d{4,5})\b/i.exec(output.stdout + output.stderr) ?? [];
  return `http://localhost:${Number(port) < 65_536 ? port : 3000}`;
}

async function toolsOf(client: ToolClient, signal: AbortSignal): Promise<Pick<Target, 'tools' | 'problem'>> {
  try {
    return { tools: await listTools(client, signal) };
  } catch (error) {
    if (messageOf(error).includes('Method not found'))
      return { tools: [], problem: 'The server offers no tools.' };
    return { tools: [], problem: `The client connected, but tools/list failed: ${messageOf(error)}` };
  }
}

function whyNotConnected(path: string, status: number, opened: boolean): string {
  if (opened)
    return `The server opens a stream at ${path}, but the client’s first POST got no answer on that stream. The traffic below shows how far it came.`;
  const advice = [400, 401, 403].includes(status)
    ? ' If it needs a key, add a header or a variable under Options.'
    : '';
  return `The server listens, but a client could not connect to ${path}.${advice}`;
}

async function findEndpoint(bench: Bench, server: Instance, own: Own, code: string): Promise<Target> {
  const { signal } = bench;
  const all = Object.keys(USUAL_PATHS) as HttpClientKind[];
  const shown = all.filter((kind) => SIGNS[kind].test(code));
  const send = withHeaders(own.headers, bench.fetchTo(server));
  let telling: Target | undefined;
  const tried = new Set<string>();
  for (const kind of shown.length > 0 ? shown : all) {
    for (const path of own.path ? [own.path] : pathsIn(code, kind)) {
      const url = originOf(server) + path;
      let status = 0;
      let opened = false;
      const fetch: Fetch = async (...request) => {
        const response = await send(...request);
        status = response.status;
        opened ||= response.ok && /event-stream/.test(response.headers.get('content-type') ?? '');
        return response;
      };
      tried.add(path);
      try {
        const client = await closeWith(
          bench,
          connectHttp(kind, url, fetch, { timeoutMs: ANSWER_LIMIT_MS, signal }),
        );
        return { kind, url, ...(await toolsOf(client.sdk as ToolClient, signal)) };
      } catch (error) {
        signal.throwIfAborted();
        // A web app answers many paths with a page.
        if (!opened && [200, 404, 405].includes(status)) continue;
        const problem = `${whyNotConnected(path, status, opened)} The client was told: ${messageOf(error)}`;
        if (opened) return { kind, url, tools: [], problem };
        telling ??= { kind, url, tools: [], problem };
      }
    }
  }
  if (telling) return telling;
  throw new Error(
    `The server listens, but has no MCP endpoint at ${[...tried].join(', ')}. Give its path under Options.`,
  );
}

function neverListened(error: unknown, { lacking }: Linked): unknown {
  const ended = error instanceof ProgramError && error.failure.message.startsWith('The program exited');
  if (!ended && !(error instanceof TimeoutError)) return error;
  const others = Object.keys(lacking).length > 0 ? ', or a package that is a stand-in here' : '';
  return new Error(
    `${messageOf(error)} It never listened. Read its logs below: it may need a variable or an argument under Options${others}. Or another file may be the one that starts it.`,
  );
}

export function discover(own: Own): Scenario<Target> {
  const code = Object.values(own.linked.modules)
    .map((module) => module.code)
    .join('\n');
  return async (bench) => {
    const { signal } = bench;
    const server = await bench.start('Server', { entry: own.linked.entry });
    const overStdio = async (): Promise<ToolClient> => {
      const client = await closeWith(bench, connectStdio(server, { timeoutMs: START_LIMIT_MS, signal }));
      if (/\b(listen|serve)\b/.test(code)) await sleep(LISTEN_AFTER_STDIO_MS, signal);
      return client.sdk as ToolClient;
    };
    const never = new Promise<never>(() => {});
    const ready = Promise.race([
      server.listening,
      SIGNS.stdio.test(code) ? overStdio().catch(() => never) : never,
    ]);
    const client = await within(START_LIMIT_MS, 'the server', ready, signal).catch((error: unknown) => {
      throw neverListened(error, own.linked);
    });
    const target = client
      ? { kind: 'stdio' as const, url: '', ...(await toolsOf(client, signal)) }
      : await findEndpoint(bench, server, own, code);
    // A crash explains more than what the client saw of it.
    const exit = target.problem ? await Promise.race([server.exited, sleep(50)]) : undefined;
    if (exit?.failure) throw new ProgramError(exit);
    return target;
  };
}
