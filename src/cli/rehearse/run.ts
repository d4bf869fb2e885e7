// A rehearsal from the command line: its processes, its output and its exit code.
import { once, setMaxListeners } from 'node:events';
import { runScenario, type Bench } from '../../engine/scenario.ts';
import { rehearseOn } from '../../rehearsal/rehearse.ts';
import { nodeRuntime } from '../../runtime/node/runtime.ts';
import { FAILED, complain } from '../output.ts';
import { printable } from '../printable.ts';
import { openFront } from './front.ts';
import { createInstances, InstanceError, type Instances } from './instances.ts';
import { measuresJson } from './lab-text.ts';
import type { Plan } from './plan.ts';
import { outputText, picture, verdictText } from './text.ts';

function announcement({ tool, setup, upstreams }: Plan): string {
  const instances = `${setup.instances} ${setup.instances === 1 ? 'instance' : 'instances'}`;
  // One call with no balancer, and then the two measures.
  const calls = (1 + 2 * setup.calls).toLocaleString('en');
  return `${upstreams.length > 0 ? 'Using' : 'Starting'} ${instances}. ${
    tool
      ? `The tool ${printable(tool.name)} will be called up to ${calls} times.`
      : 'Tools will be listed, and none called.'
  }`;
}

async function perform(bench: Bench, plan: Plan, instances: Instances): Promise<number> {
  // Each client and each wait listens to it.
  setMaxListeners(0, bench.signal);
  const front = plan.servePort === undefined ? undefined : await openFront(bench, plan, plan.servePort);
  console.error(announcement(plan));
  let warned = false;
  const { baseline, results, findings, failed } = await rehearseOn(bench, plan, instances.get, {
    onTimeout() {
      if (warned) return;
      warned = true;
      console.error(
        `A call got no answer in ${plan.timeoutMs / 1000} s. Others may wait as long: --timeout sets the limit.`,
      );
    },
  });

  const tell = plan.json ? console.error : console.log;
  if (front) {
    for (const { plain } of instances.running()) front.balancer.add(plain);
    tell(`The balancer is at ${front.url}`);
  }
  console.log(plan.json ? measuresJson(results) : `\n${picture(plan, baseline, results)}\n`);
  tell(verdictText(findings, plan.guide));
  if (front) {
    tell('\nThe balancer stays up for your own client. Ctrl-C stops it.');
    await once(bench.signal, 'abort');
  }
  return failed ? 1 : 0;
}

/** Resolves with the exit code. However it ends, every process that it started is gone by then. */
export async function rehearse(plan: Plan, interrupted: AbortSignal): Promise<number> {
  const stopped = new AbortController();
  interrupted.throwIfAborted();
  interrupted.addEventListener('abort', () => stopped.abort(interrupted.reason));
  const instances = createInstances(plan, stopped.signal, (crash) => stopped.abort(crash));
  try {
    return await runScenario((bench) => perform(bench, plan, instances), {
      runtime: nodeRuntime,
      signal: stopped.signal,
    });
  } catch (error) {
    if (!(error instanceof InstanceError)) throw error;
    complain(error.message);
    console.error(outputText(error.output, plan));
    return FAILED;
  } finally {
    await instances.stop();
  }
}
