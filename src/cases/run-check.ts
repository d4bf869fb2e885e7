import type { Check } from '../../examples/harness/case.ts';
import type { Bench, Scenario } from '../engine/scenario.ts';
import type { Requirement } from '../engine/trace.ts';
import { messageOf, within } from '../engine/wait.ts';
import { Causes } from './causes.ts';
import { folderOf } from './prelude.ts';

const REQUIREMENT_LIMIT_MS = 20_000;

export interface CheckResult {
  passed: boolean;
  requirements: Requirement[];
}

export function caseEntry(slug: string, variant: string): string {
  return `examples/cases/${slug}/${variant}.ts`;
}

/** Given the `source` of an edited entry, a failure that has no stack trace can still name its line. */
export function checkScenario(check: Check, entry: string, source?: string): Scenario<CheckResult> {
  return async (bench) => {
    const requirements: Requirement[] = [];
    const causes = new Causes(source === undefined ? undefined : { file: entry, text: source });
    const watching =
      (begin: Bench['start']): Bench['start'] =>
      async (name, program) => {
        const instance = await begin(name, program);
        // A prelude gives the program under test another entry in the same folder.
        return folderOf(program.entry) === folderOf(entry) ? causes.watch(instance) : instance;
      };
    const serve = watching(bench.serve);
    await check.run({
      ...bench,
      start: watching(bench.start),
      serve,
      subject: { entry },
      serveSubject: (name = 'Server', extras) => serve(name, { ...extras, entry }),
      async require(name, test) {
        causes.beginRequirement();
        const earlier = bench.exchangeCount();
        const failure = await within(
          REQUIREMENT_LIMIT_MS,
          'this check',
          (async () => test())(),
          bench.signal,
        ).then(() => undefined, messageOf);
        bench.signal.throwIfAborted();
        const exchanges = Array.from(
          { length: bench.exchangeCount() - earlier },
          (_, index) => earlier + index + 1,
        );
        const detail = failure === undefined ? undefined : await causes.explain(failure);
        const requirement = { name, held: detail === undefined, detail, exchanges };
        requirements.push(requirement);
        bench.emit({ type: 'requirement', ...requirement });
        return requirement.held;
      },
    });
    return { passed: requirements.length > 0 && requirements.every(({ held }) => held), requirements };
  };
}

/** Undefined when a result has the failure that the check promises for `before.ts`. Otherwise says how it differs. */
export function missingFailure({ beforeFails }: Check, { requirements }: CheckResult): string | undefined {
  const { requirement, symptom } = beforeFails;
  const detail = requirements.find(({ name }) => name === requirement)?.detail;
  if (detail !== undefined && (typeof symptom === 'string' ? detail.includes(symptom) : symptom.test(detail)))
    return undefined;
  const outcome = detail === undefined ? 'did not fail it' : `failed it with: ${detail}`;
  return `before.ts must fail "${requirement}" with ${String(symptom)}, but ${outcome}`;
}
