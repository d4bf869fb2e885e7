// As attempts.spec.ts, for the cases that cannot run in a page.
import { expect, test } from 'vitest';
import { caseProgram } from '../../src/cases/case-program.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { allCases } from '../cases/attempt.ts';
import { grade } from '../cases/grade.ts';
import { faultsOfCheck } from '../cases/judge.ts';
import { lacksToolchain } from '../support/toolchains.ts';

test.for((await allCases()).filter(({ check, language }) => check.needsNode || language))(
  'case $slug: its check passes right programs and fails wrong ones',
  { timeout: 240_000 },
  async ({ slug, check, language, attempts }, { skip }) => {
    skip(lacksToolchain(language), `${language} is not installed`);
    const entry = caseProgram(slug, 'after');
    const graded = [];
    for (const attempt of attempts())
      graded.push({ ...attempt, requirements: await grade(nodeRuntime, slug, check, attempt, entry) });
    expect(await faultsOfCheck(slug, graded)).toEqual([]);
  },
);
