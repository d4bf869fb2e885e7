// Runs in the page and on Node.
import { caseEntry, checkScenario } from '../../src/cases/run-check.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { messageOf } from '../../src/engine/wait.ts';

/** The requirements that a source meets and fails. A run stops at the failure that `caughtBy` expects. */
export async function grade(runtime, slug, check, { source, caughtBy }, entry = caseEntry(slug, 'after')) {
  const caught = new AbortController();
  const requirements = [];
  const onEvent = (event) => {
    if (event.type !== 'requirement') return;
    requirements.push(event);
    if (!event.held && caughtBy?.test(`${event.name}: ${event.detail}`)) caught.abort();
  };
  const options = { runtime, onEvent, signal: caught.signal, files: { [entry]: source } };
  await runScenario(checkScenario(check, entry, source), options).catch((error) => {
    if (!caught.signal.aborted) requirements.push({ name: 'The run', held: false, detail: messageOf(error) });
  });
  return requirements;
}
