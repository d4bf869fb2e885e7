// Steps that many checks take.
import { ensure, type CheckBench } from '../../examples/harness/case.ts';
import { CLIENT_INFO, type RepoClient } from '../engine/client/repo-client.ts';
import type { Endpoint } from '../engine/connection.ts';
import type { Program } from '../engine/runtime.ts';
import { messageOf, sleep } from '../engine/wait.ts';
import type { FreshGitHub } from './fresh-github.ts';
import { ensureOverlappingCalls } from './overlap.ts';
import { send } from './raw-request.ts';

export const INITIALIZE = {
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: CLIENT_INFO },
};

export const OWN_RESULTS = 'Clients that call at the same time each get their own result';

/** Runs the program under test to its end, and gives what it printed. Throws its stderr if it fails. */
export async function outputOfSubject(
  bench: CheckBench,
  name: string,
  extras: Partial<Program>,
): Promise<string> {
  const program = await bench.start(name, { ...bench.subject, ...extras });
  const { code, failure } = await program.exited;
  ensure(code === 0, failure?.message ?? program.output.stderr.trim());
  return program.output.stdout;
}

/** Undefined if the server issued none. */
export function sessionIdOf({ sdk }: RepoClient): string | undefined {
  return (sdk as { transport?: { sessionId?: string } }).transport?.sessionId;
}

export function ensureOwnSessions(clients: RepoClient[]): void {
  const ids = clients.map(sessionIdOf).filter(Boolean);
  ensure(new Set(ids).size === ids.length, 'Two clients were given the same session id.');
}

/** Throws unless two ids, made one after the other, have little in common. */
export function ensureHardToGuess(what: string, first: string, next: string): void {
  const differences = [...first].filter((character, at) => character !== next[at]).length;
  ensure(differences >= 12, `One ${what} was ${first}, and the next was ${next}. Use randomUUID().`);
}

/**
 * Waits until `ms` have passed for the server too. A server on a busy machine may not have run meanwhile,
 * but it runs the timers that are due between one request and the next. The request is not traced.
 */
export async function waitWith(server: Endpoint, ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, signal);
  const connection = server.connect();
  await send(connection.fetch, { method: 'OPTIONS' }).finally(() => connection.close());
}

function suspectSharing(error: unknown): never {
  throw new Error(
    `Does each request or session have an McpServer and a transport of its own? ${messageOf(error)}`,
  );
}

/** What every HTTP server must do, whatever its case is about. The clients all have a call in the tool at once. */
export function requireKeptApart(
  bench: Pick<CheckBench, 'require'>,
  github: FreshGitHub,
  connectAll: () => Promise<RepoClient[]>,
): Promise<boolean> {
  return bench.require(OWN_RESULTS, async () => {
    const clients = await connectAll();
    ensureOwnSessions(clients);
    await github
      .unlessToolAborts(
        ensureOverlappingCalls(github, clients),
        "One client's request ended another client's call.",
      )
      .catch(suspectSharing);
  });
}

/** The same, for two new clients. `connect` is given the name of a lane. */
export function requireOwnResults(
  bench: CheckBench,
  github: FreshGitHub,
  connect: (from: string) => Promise<RepoClient>,
): Promise<boolean> {
  return requireKeptApart(bench, github, async () => [
    await connect('Client').catch(suspectSharing),
    await connect('Client 2').catch(suspectSharing),
  ]);
}
