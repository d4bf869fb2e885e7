// On Node only: which language a case is in shows in its folder.
import { existsSync } from 'node:fs';
import { LANGUAGES } from '../engine/language.ts';
import { caseEntry } from './run-check.ts';

/** As `caseEntry`, but also finds a `before.py`, an `after.go` or an `after.cjs`. */
export function caseProgram(slug: string, variant: string): string {
  const entry = caseEntry(slug, variant);
  const others = [...Object.values(LANGUAGES).map(({ extension }) => extension), '.cjs'].map((extension) =>
    entry.replace(/\.ts$/, extension),
  );
  return others.find((file) => existsSync(file)) ?? entry;
}
