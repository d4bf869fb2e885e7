import { AstroError } from 'astro/errors';
import { readSource } from '../snippets/source.ts';
import { readCached, writeCached } from './cache.ts';
import { ingredientsOf } from './ingredients.ts';
import type { Recipe, Recording } from './recipe.ts';
import { runRecipe } from './recorders.ts';
import { readSaved, type SavedRecipe } from './saved/store.ts';

export type { Recipe, Recording };

/** Says what is wrong with a recording, if anything is. */
export type Objection<Result> = (recording: Recording<Result>) => string | undefined;

const underWay = new Map<string, Promise<Recording>>();

function ensureSound<Result>(recipe: Recipe, recording: Recording, objection?: Objection<Result>): void {
  const wrong = objection?.(recording as Recording<Result>);
  if (wrong) throw new AstroError(`The recording of ${JSON.stringify(recipe.args)} went wrong.`, wrong);
}

async function recordAfresh<Result>(recipe: Recipe, objection?: Objection<Result>): Promise<Recording> {
  const recording = await runRecipe(recipe);
  ensureSound(recipe, recording, objection);
  writeCached(recipe, await ingredientsOf(recipe, recording), recording);
  return recording;
}

/** A real run on the Node runtime, with ids, ports and times made steady. It is cached in `.cache/recordings`. */
export async function record<Result = unknown>(
  recipe: Recipe,
  objection?: Objection<Result>,
): Promise<Recording<Result>> {
  readSource(recipe.module);
  const key = JSON.stringify(recipe);
  const cached = recipe.savedAs ? readSaved(recipe as SavedRecipe) : readCached(recipe);
  if (!cached && !underWay.has(key)) {
    underWay.set(
      key,
      recordAfresh(recipe, objection).finally(() => underWay.delete(key)),
    );
  }
  const recording = cached ?? structuredClone(await underWay.get(key)!);
  // The page's claim may have changed since the run was made.
  ensureSound(recipe, recording, objection);
  return recording as Recording<Result>;
}
