// `npm run record` makes each saved recording that is missing or stale, and deletes those that nothing names.
// `npm run record -- <text>` makes those whose names contain the text, stale or not.
import { globSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { installFor } from '../../../runtime/node/toolchains/install.ts';
import { runRecipe } from '../recorders.ts';
import { savedRecipes } from './recipes.ts';
import { FOLDER, pathOf, save, stalenessOf } from './store.ts';

const { positionals: texts } = parseArgs({ allowPositionals: true });
const recipes = savedRecipes();
const wanted = recipes.filter((recipe) =>
  texts.length > 0 ? texts.some((text) => recipe.savedAs.includes(text)) : stalenessOf(recipe),
);
if (texts.length > 0 && wanted.length === 0)
  throw new Error(`No recording is named like ${texts.join(' or ')}.`);

for (const file of globSync(`${FOLDER}/*.json`)) if (!recipes.map(pathOf).includes(file)) rmSync(file);

// One at a time, so that a recording's pauses are its own.
for (const recipe of wanted) {
  await installFor(recipe.uses ?? []);
  const recording = await runRecipe(recipe);
  save(recipe, recording);
  console.log(`Recorded ${pathOf(recipe)}${recording.error ? `, which ended with: ${recording.error}` : ''}`);
  for (const event of recording.events)
    if (event.type === 'requirement' && !event.held) console.log(`  Fails "${event.name}": ${event.detail}`);
}
