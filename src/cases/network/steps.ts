// Steps for checks of a client that has real sockets between it and its server. They need Node.
import { ensure, type CheckBench } from '../../../examples/harness/case.ts';
import { TOOL_NAME } from '../../../examples/tool/repo-stats.ts';
import type { Fetch } from '../../engine/connection.ts';
import { SERVERS } from '../../engine/example-servers.ts';
import { listeningOrExited, type Program } from '../../engine/runtime.ts';
import type { Instance } from '../../engine/scenario.ts';
import { within } from '../../engine/wait.ts';
import { MCP_URL } from '../ensure-call.ts';

const START_LIMIT_MS = 30_000;

/** A healthy server, whichever host name a client knows it by. */
export async function healthyServer(bench: CheckBench): Promise<Fetch> {
  const fetch = bench.fetchTo(await bench.serve('Server', { entry: SERVERS['streamable-http'].entry }));
  return (_url, init) => {
    const headers = new Headers(init?.headers);
    headers.delete('host');
    return fetch(MCP_URL, { ...init, headers });
  };
}

/** Starts one of this folder's programs in front of a server, and gives the address that it prints. */
export async function startInFront(
  bench: CheckBench,
  name: string,
  program: Program,
  server: Fetch,
): Promise<{ instance: Instance; url: string }> {
  const instance = await bench.start(name, {
    ...program,
    services: { ...program.services, SERVER_URL: server },
  });
  const address = (): string | undefined => /(http\S+)\n/.exec(instance.output.stdout)?.[1];
  const printed = new Promise((resolve) => instance.onOutput(() => address() && resolve(undefined)));
  await within(START_LIMIT_MS, `${name} to start`, listeningOrExited(printed, instance.exited), bench.signal);
  return { instance, url: address()! };
}

export function ensureToolListed(output: string): void {
  ensure(output.includes(TOOL_NAME), `The client did not print the server's tool. It printed: ${output}`);
}
