// Each instance by itself, before the balancer is put in front. What fails here cannot be blamed on routing.
import type { HttpClientKind } from '../engine/client/connect.ts';
import { connectionPool } from '../engine/connection.ts';
import type { Bench } from '../engine/scenario.ts';
import { openOwnClient, type Outcome, type OwnClient } from './client.ts';
import type { Plan, Rehearsed } from './plan.ts';

/** The 2025 client is first because most hosts use one, and a server of both eras may keep sessions only for it. */
const KINDS: HttpClientKind[] = ['streamable-http', 'modern', 'http-sse'];
const MAX_TOOL_PAGES = 1000;
const NAMED_TOOLS = 12;
const QUOTED_CHARACTERS = 300;

export interface Baseline {
  kind: HttpClientKind;
  hasSession: boolean;
  /** How long one call took. */
  callMs: number;
  /** What failed with one instance, though a client could connect. */
  fault?: { what: 'call' | 'second-client'; message: string };
}

const quote = ({ failure }: Outcome): string => failure!.message.slice(0, QUOTED_CHARACTERS);

const isRefusal = ({ attempt }: Outcome): boolean => attempt.status === 401 || attempt.status === 403;

/** Explains why a client could not use an instance, from what each kind of client met. */
function unusable(plan: Plan, name: string, tried: Outcome[]): Error {
  // A web app answers any path with 200 and a page. A 404 that follows an MCP answer is not about the path.
  const telling =
    tried.find(({ attempt }) => attempt.accepted) ??
    tried.find(({ attempt }) => ![200, 404, 405].includes(attempt.status ?? 0));
  const say = (what: string, outcome = tried[0]!): Error =>
    new Error(`Instance ${name} ${what} The client was told: ${quote(outcome)}`);

  const refusal = tried.find(isRefusal);
  if (refusal)
    return say(
      [...plan.headers].length > 0
        ? 'refused access. Check the credentials in --header.'
        : 'refused access. If it needs a token, add --header "Authorization: Bearer …".',
      refusal,
    );
  if (tried[0]!.attempt.unreachable) return say('could not be reached.');
  if (!telling)
    return say(
      `has no ${plan.transport ?? 'MCP'} endpoint at ${plan.hide(plan.url.pathname)}. Give the path with --path. HTTP+SSE servers often use --path /sse.`,
    );
  if (telling.failure!.message.includes('Endpoint origin does not match'))
    return say(
      'names a host of its own in its endpoint event. If it takes that host from the request, add --header "Host: localhost".',
      telling,
    );
  if (telling.failure!.timedOut)
    return say('accepts connections, but did not answer within --timeout.', telling);
  return say('fails by itself, with one client and no balancer.', telling);
}

async function requireTools(plan: Plan, name: string, client: OwnClient): Promise<void> {
  const names: string[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MAX_TOOL_PAGES; page++) {
    const outcome = await client.list(cursor);
    if (isRefusal(outcome)) throw unusable(plan, name, [outcome]);
    if (outcome.failure?.message.includes('Method not found'))
      throw new Error(`Instance ${name} offers no tools, and a rehearsal lists or calls tools.`);
    if (!outcome.value)
      throw new Error(
        `Instance ${name} fails tools/list by itself, with no balancer. The client was told: ${quote(outcome)}`,
      );
    const { tools, nextCursor } = outcome.value;
    const found = tools.map((tool) => String(tool?.name));
    if (!plan.tool || found.includes(plan.tool.name)) return;
    names.push(...found);
    cursor = nextCursor;
    if (!cursor) break;
  }
  const more = names.length > NAMED_TOOLS ? ` and ${names.length - NAMED_TOOLS} more` : '';
  const offered = plan.hide(names.slice(0, NAMED_TOOLS).join(', ')).slice(0, QUOTED_CHARACTERS) || 'none';
  throw new Error(`Instance ${name} has no tool called ${plan.tool!.name}. Its tools: ${offered}${more}.`);
}

/** Rejects if there is nothing to rehearse. It calls the tool of --call once. */
export async function tryAlone(bench: Bench, plan: Plan, instances: Rehearsed[]): Promise<Baseline> {
  const closers: (() => unknown)[] = [];
  const closeAll = (): Promise<unknown> => Promise.all(closers.splice(0).map((close) => close()));
  bench.defer(closeAll);

  async function open(instance: Rehearsed, kind: HttpClientKind): Promise<OwnClient> {
    bench.signal.throwIfAborted();
    const pool = connectionPool(instance);
    const client = await openOwnClient(plan, kind, pool.fetch, bench.signal);
    closers.push(() => client.close().finally(pool.close));
    return client;
  }

  async function firstToConnect(
    instance: Rehearsed,
    kinds: HttpClientKind[],
  ): Promise<[HttpClientKind, OwnClient]> {
    const tried: Outcome[] = [];
    for (const kind of kinds) {
      const client = await open(instance, kind);
      if (client.handshake.failure) {
        tried.push(client.handshake);
        continue;
      }
      await requireTools(plan, instance.name, client);
      return [kind, client];
    }
    throw unusable(plan, instance.name, tried);
  }

  const [first, ...others] = instances as [Rehearsed, ...Rehearsed[]];
  const [kind, client] = await firstToConnect(first, plan.transport ? [plan.transport] : KINDS);
  for (const instance of others) await firstToConnect(instance, [kind]);

  const began = performance.now();
  const called = await client.call();
  const callMs = performance.now() - began;
  if (isRefusal(called)) throw unusable(plan, first.name, [called]);
  if (called.failure?.timedOut)
    throw new Error(
      `Instance ${first.name} did not answer a call within ${plan.timeoutMs / 1000} s, with no balancer. A slow tool needs a longer --timeout.`,
    );
  let fault: Baseline['fault'] = called.failure && { what: 'call', message: quote(called) };
  if (!fault) {
    // A server that shares one McpServer or one transport works until a second client comes.
    const second = await open(first, kind);
    const failed = (await Promise.all([client.list(), second.list()])).find(({ failure }) => failure);
    fault = failed && { what: 'second-client', message: quote(failed) };
  }
  await closeAll();
  await Promise.all(instances.map((instance) => instance.endSessions()));
  return { kind, hasSession: called.attempt.trail.hasSession, callMs, fault };
}
