// The lab's experiment, with the user's server as its subject.
import { INSTANCE_NAMES } from '../engine/balancer/instances.ts';
import { experiment, type Observer } from '../engine/lab/experiment.ts';
import type { Results } from '../engine/lab/results.ts';
import { isSlow } from '../engine/lab/setup.ts';
import type { Subject } from '../engine/lab/subject.ts';
import type { Bench } from '../engine/scenario.ts';
import { sleep } from '../engine/wait.ts';
import { tryAlone, type Baseline } from './alone.ts';
import { openOwnClient } from './client.ts';
import { causeOf, type Evidence } from './evidence.ts';
import type { Plan, Rehearsed } from './plan.ts';
import { verdict, type Finding } from './verdict.ts';

/** A broken connection is noticed just before the crash that caused it. */
const CRASH_NOTICE_MS = 200;

export interface Rehearsal {
  baseline: Baseline;
  results: Results;
  findings: Finding[];
  failed: boolean;
}

/** `instanceOf` gives the running instance of a name, and starts it if there is none. */
export async function rehearseOn(
  bench: Bench,
  plan: Plan,
  instanceOf: (name: string) => Promise<Rehearsed>,
  observer: Observer & { onTimeout?(): void } = {},
): Promise<Rehearsal> {
  const started = await Promise.all(INSTANCE_NAMES.slice(0, plan.setup.instances).map(instanceOf));
  const baseline = await tryAlone(bench, plan, started).catch(async (error: unknown) => {
    await sleep(CRASH_NOTICE_MS, bench.signal);
    throw error;
  });
  const evidence: Evidence = { causes: new Map(), crossed: 0, survived: 0 };
  const subject: Subject = {
    url: plan.url.href,
    idleLimitMs: plan.idleLimitMs,
    serve: (_bench, name) => instanceOf(name),
    async connect(fetch, signal) {
      const client = await openOwnClient(plan, baseline.kind, fetch, signal);
      return {
        close: client.close,
        async call() {
          const { attempt, failure } = await client.call();
          if (!failure) {
            if (attempt.strayed) evidence.crossed++;
            if (attempt.trail.first?.replaced) evidence.survived++;
            return undefined;
          }
          const cause = causeOf(failure, attempt, isSlow(plan.setup));
          evidence.causes.set(cause, (evidence.causes.get(cause) ?? 0) + 1);
          if (failure.timedOut) observer.onTimeout?.();
          return failure.message;
        },
      };
    },
  };
  const results = await experiment(plan.setup, observer, subject)(bench);
  const failed = baseline.fault !== undefined || evidence.causes.size > 0;
  if (failed) await sleep(CRASH_NOTICE_MS, bench.signal);
  return { baseline, results, findings: verdict(plan, baseline, evidence), failed };
}
