import { existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { AstroError } from 'astro/errors';
import { caseProgram } from '../../cases/case-program.ts';
import { caseEntry } from '../../cases/run-check.ts';
import { languageOf } from '../../engine/language.ts';
import { readSource } from '../snippets/source.ts';
import type { CaseResult } from './case-scenario.ts';
import { record, type Recipe, type Recording } from './record.ts';

export type CaseRecording = Recording<CaseResult> & { result: CaseResult };

export function caseRecipe(slug: string, variant: string): Recipe {
  const program = caseProgram(slug, variant);
  return {
    module: 'src/build/recordings/case-scenario.ts',
    name: 'caseScenario',
    args: [slug, variant],
    uses: [caseEntry(slug, 'check'), program],
    savedAs: languageOf(program) && `${slug}.${variant}`,
  };
}

/** A run of a case's check. `before` must fail it and `after` must pass, or the page would teach a falsehood. */
export async function recordCase(slug: string, variant: string): Promise<CaseRecording> {
  if (!existsSync(caseEntry(slug, 'check'))) {
    const slugs = readdirSync('examples/cases').filter((name) => existsSync(caseEntry(name, 'check')));
    throw new AstroError(`There is no case "${slug}".`, `The cases are: ${slugs.join(', ')}.`);
  }
  readSource(caseProgram(slug, variant));
  const file = basename(caseProgram(slug, variant));
  const recording = await record<CaseResult>(caseRecipe(slug, variant), ({ result, error }) => {
    if (!result) return error;
    if (variant === 'before' && result.passed) return `${file} passed its check, but must fail it.`;
    if (variant === 'before') return result.missingFailure;
    const unmet = result.requirements.find(({ held }) => !held);
    return variant === 'after' && unmet ? `${file} fails "${unmet.name}": ${unmet.detail}` : undefined;
  });
  return recording as CaseRecording;
}
