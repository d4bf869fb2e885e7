import { pathToFileURL } from 'node:url';
import { type Check } from '../../../examples/harness/case.ts';
import { caseProgram } from '../../cases/case-program.ts';
import { caseEntry, checkScenario, missingFailure, type CheckResult } from '../../cases/run-check.ts';
import type { Scenario } from '../../engine/scenario.ts';

export type CaseResult = CheckResult &
  Pick<Check, 'title' | 'needsNode'> & {
    /** What the failure of `before.ts` should have been, if this run is not that failure. */
    missingFailure?: string;
  };

/** A case's check, with what a page needs to know of it. The build itself never has to load the check. */
export async function caseScenario(slug: string, variant: string): Promise<Scenario<CaseResult>> {
  const url = pathToFileURL(caseEntry(slug, 'check')).href;
  const { default: check } = (await import(url)) as { default: Check };
  return async (bench) => {
    const result = await checkScenario(check, caseProgram(slug, variant))(bench);
    const { title, needsNode } = check;
    return { ...result, title, needsNode, missingFailure: missingFailure(check, result) };
  };
}
