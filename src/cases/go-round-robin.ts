// The lab's experiment, with Go programs in place of the example servers.
import { experiment } from '../engine/lab/experiment.ts';
import type { MeasureName, Tally } from '../engine/lab/results.ts';
import { DEFAULT_SETUP, type Setup } from '../engine/lab/setup.ts';
import { exampleSubject } from '../engine/lab/subject.ts';
import type { Scenario } from '../engine/scenario.ts';

const MIGRATED = 'examples/cases/go-sdk/after.go';

/** By the lab's name for each kind of server, which chooses the client. */
export const GO_SERVERS = {
  'http-sse': MIGRATED,
  sessions: 'examples/go/sessions/main.go',
  stateless: MIGRATED,
  modern: MIGRATED,
} satisfies Partial<Record<Setup['server'], string>>;

export type GoServer = keyof typeof GO_SERVERS;
export type GoResults = Record<MeasureName, Tally>;

export const GO_SETUP: Setup = { ...DEFAULT_SETUP, calls: 30 };

export function goRoundRobin(server: GoServer): Scenario<GoResults> {
  const setup = { ...GO_SETUP, server };
  const tallyOf = ({ total, failed }: Tally): Tally => ({ total, failed });
  return async (bench) => {
    const { posts, runs } = await experiment(setup, undefined, {
      ...exampleSubject(setup),
      serve: (_bench, name) => bench.serve(name, { entry: GO_SERVERS[server] }),
    })(bench);
    return { posts: tallyOf(posts), runs: tallyOf(runs) };
  };
}
