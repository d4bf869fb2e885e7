// What a reader might write in a case, as edits to its before.ts or after.ts. See attempts/<slug>.ts.
import { existsSync, globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { caseProgram } from '../../src/cases/case-program.ts';
import { caseEntry } from '../../src/cases/run-check.ts';
import { languageOf } from '../../src/engine/language.ts';

/** Each edit is a string or pattern to find, and its replacement. */
export const right = (does, from, ...edits) => ({ does, from, edits });

/** A change to after.ts. `caughtBy` matches "<requirement>: <detail>" of a requirement that it fails. */
export const wrong = (does, caughtBy, ...edits) => ({ does, caughtBy, from: 'after', edits });

export const BEGINNING = /^/;

function sourceOf(slug, { does, from, edits }) {
  return edits.reduce(
    (source, [find, replacement]) => {
      if (typeof find === 'string' ? !source.includes(find) : !find.test(source))
        throw new Error(`The attempt at ${slug} that ${does} finds no ${find} in ${from}.ts.`);
      return source.replace(find, () => replacement);
    },
    readFileSync(caseProgram(slug, from), 'utf8'),
  );
}

/** Every case, with its check and a function that gives its attempts with their whole source. */
export function allCases() {
  const slugs = globSync('*/check.ts', { cwd: 'examples/cases' }).map((file) => path.dirname(file));
  return Promise.all(
    slugs.sort().map(async (slug) => {
      const file = new URL(`attempts/${slug}.ts`, import.meta.url);
      const listed = existsSync(file) ? (await import(file.href)).default : [];
      return {
        slug,
        language: languageOf(caseProgram(slug, 'after')),
        check: (await import(new URL(`../../${caseEntry(slug, 'check')}`, import.meta.url).href)).default,
        attempts: () => listed.map((attempt) => ({ ...attempt, source: sourceOf(slug, attempt) })),
      };
    }),
  );
}
