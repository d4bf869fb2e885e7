// For cases whose program is a client, or has one inside it.
import { ensure, type CheckBench } from '../../examples/harness/case.ts';
import type { Fetch } from '../engine/connection.ts';
import { untilOutput } from '../engine/output.ts';
import type { Instance } from '../engine/scenario.ts';
import type { SampleClock } from './sample-clock.ts';

/** The star count of the sample repository, however a client prints its result. */
const PRINTED_RESULT = /stars\W+4210/;

/** A service that stands for the server at `url`: its own address reaches that path, and other paths pass. */
export function serviceFor(url: string, fetch: Fetch): Fetch {
  return (address, init) => {
    const { pathname, search } = new URL(address);
    const headers = new Headers(init?.headers);
    headers.delete('host');
    return fetch(pathname === '/' ? url : new URL(pathname + search, url), { ...init, headers });
  };
}

/** Starts a case's program as a client, with `MCP_URL` naming the server. */
export function startClient(
  bench: CheckBench,
  url: string,
  fetch: Fetch,
  clock?: SampleClock,
): Promise<Instance> {
  const program = { ...bench.subject, services: { MCP_URL: serviceFor(url, fetch) } };
  return bench.start('Client', clock?.runs(program) ?? program);
}

export function untilResult(client: Instance): Promise<unknown> {
  return untilOutput(client, 'stdout', PRINTED_RESULT, 'the result');
}

/** The JSON-RPC message of a request. It is empty for a GET or a DELETE. */
export function messageIn(init?: RequestInit): { method?: string; id?: unknown } {
  return JSON.parse(String(init?.body ?? '') || '{}') as object;
}

/**
 * Runs the client with `status` as the answer to each of its tool calls. A 200 is a stream that ends at once.
 * Throws unless the client sends the call at most `limit` times, and then reports the failure.
 */
export async function ensureGivesUp(
  bench: CheckBench,
  url: string,
  fetch: Fetch,
  { status, limit }: { status: number; limit: number },
): Promise<void> {
  const tooMany = Promise.withResolvers<void>();
  const answer = status === 200 ? 'a stream with no result' : status;
  let calls = 0;
  const client = await startClient(bench, url, async (address, init) => {
    if (messageIn(init).method !== 'tools/call') return fetch(address, init);
    if (++calls > limit) tooMany.resolve();
    bench.emit({ type: 'note', text: `A proxy answers the tool call with ${answer}.` });
    return status === 200
      ? new Response(':\n\n', { headers: { 'content-type': 'text/event-stream' } })
      : new Response('Refused by a proxy', { status });
  });
  await Promise.race([tooMany.promise, client.exited]);
  const { code } = await client.kill();
  ensure(calls <= limit, `The call got ${answer}, and the client sent it ${calls} times.`);
  ensure(calls > 0, 'The client ended before it called the tool.');
  ensure(code !== 0 || client.output.stderr, `The call got ${answer}, and the client reported no error.`);
}
