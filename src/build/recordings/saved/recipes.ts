import { globSync } from 'node:fs';
import path from 'node:path';
import { languageOf, type Language } from '../../../engine/language.ts';
import { caseRecipe } from '../cases.ts';
import { GO_ROUND_ROBIN_RECIPES } from '../go-round-robin.ts';
import { SAVED_MATRIX_RECIPES } from '../matrix.ts';
import type { SavedRecipe } from './store.ts';

/** Scenarios that are not cases. Each lists its Python and Go programs in `uses`. */
const OTHERS: SavedRecipe[] = [...GO_ROUND_ROBIN_RECIPES, ...SAVED_MATRIX_RECIPES];

/** Every recording that is committed. */
export function savedRecipes(): SavedRecipe[] {
  const cases = globSync('examples/cases/*/{before,after}.{py,go}')
    .sort()
    .map((file) => {
      const { dir, name } = path.parse(file);
      return caseRecipe(path.basename(dir), name) as SavedRecipe;
    });
  return [...cases, ...OTHERS];
}

export function languagesOf({ uses = [] }: SavedRecipe): Language[] {
  return uses.flatMap((file) => languageOf(file) ?? []);
}
