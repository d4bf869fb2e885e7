import { connectTo, ensureTrueResult } from '../../client/grading.ts';
import type { Check } from '../../harness/case.ts';
import { ensureRun, MCP_URL } from '../../../src/cases/ensure-call.ts';
import { freshGitHub } from '../../../src/cases/fresh-github.ts';
import { requireOwnResults, waitWith } from '../../../src/cases/steps.ts';
import { closeWith } from '../../../src/engine/client/connect.ts';
import {
  connectionPool,
  endpointOf,
  observeBody,
  rawResponse,
} from '../../../src/engine/connection.ts';
import type { Bench, Party } from '../../../src/engine/scenario.ts';

// Time is counted in ticks that the server has lived through, so a busy machine cannot make it look silent.
const TICK_MS = 50;
const IDLE_LIMIT_TICKS = 8;
const TOOL_TICKS = 10;
const HINT =
  'Here a stream needs a comment every KEEP_ALIVE_MS, because the default of 15 s is too slow for this proxy.';
const SURVIVES =
  "A tool that is silent for longer than the proxy's idle limit still returns its result";

/** Gives up on a silent answer: 504 before its headers, a cut stream after them. Only `run` moves its clock. */
function impatientProxy(
  bench: Bench,
  server: Party,
): Party & { run(ticks: number): Promise<void> } {
  const upstream = connectionPool(server);
  bench.defer(() => upstream.close());
  const patience = new AbortController();
  let silentTicks = 0;
  const onChunk = (): void => void (silentTicks = 0);
  return {
    name: 'Proxy',
    ...endpointOf((url, init) =>
      upstream.fetch(url, { ...init, signal: patience.signal }).then(
        (response) => observeBody(response, { onChunk, onEnd() {} }),
        (error: unknown) => {
          if (!patience.signal.aborted) throw error;
          return rawResponse('504 Gateway Timeout', { status: 504, statusText: 'Gateway Timeout' });
        },
      ),
    ),
    async run(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        await waitWith(server, TICK_MS, bench.signal);
        if (++silentTicks >= IDLE_LIMIT_TICKS)
          return patience.abort(new Error('The proxy cut the stream, because it was silent.'));
      }
    },
  };
}

export default {
  title: 'A proxy gives up on a silent answer',
  beforeFails: { requirement: SURVIVES, symptom: '504 Gateway Timeout' },
  async run(bench) {
    const { connectStreamable } = await import('../../../src/engine/client/legacy.ts');
    const github = freshGitHub();
    const server = await bench.serveSubject('A', {
      env: { KEEP_ALIVE_MS: String(TICK_MS) },
      services: github.services,
    });
    const direct = await bench.require('A client calls the tool with no proxy', () =>
      ensureRun(bench, 'streamable-http', bench.fetchTo(server)),
    );
    if (!direct) return;

    bench.emit({
      type: 'note',
      text: 'Time is scaled down: the proxy waits 0.4 s in place of 60 s, and KEEP_ALIVE_MS is 0.05 s in place of 15 s.',
    });
    const proxy = impatientProxy(bench, server);
    const survives = await bench.require(SURVIVES, async () => {
      const client = await closeWith(bench, connectStreamable(MCP_URL, bench.fetchTo(proxy)));
      // The SDK reports a cut stream here, and leaves the call to time out.
      const cut = new Promise((_resolve, reject) => {
        client.sdk.onerror = (error) =>
          reject(
            /disconnected/.test(error.message) ? new Error(`${error.message} ${HINT}`) : error,
          );
      });
      const repository = github.invent('slow');
      const release = repository.hold();
      repository.asked.then(() => proxy.run(TOOL_TICKS)).then(release, release);
      await Promise.race([ensureTrueResult(client, repository), cut]);
    });
    if (survives)
      await requireOwnResults(bench, github, (from) =>
        connectTo(bench, bench.fetchTo(server, { from })),
      );
  },
} satisfies Check;
