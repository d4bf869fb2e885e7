import { globSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { savedRecipes } from './recipes.ts';
import { FOLDER, pathOf, stalenessOf } from './store.ts';

const recipes = savedRecipes();

test('each saved recording is of its sources as they are now (or else: npm run record)', () => {
  expect(recipes.map(stalenessOf).filter(Boolean)).toEqual([]);
  expect(globSync(`${FOLDER}/*`).sort()).toEqual(recipes.map(pathOf).sort());
});

test('no saved recording names a folder of the machine that made it', () => {
  for (const recipe of recipes)
    for (const folder of [`${homedir()}/`, process.cwd(), '.cache/'])
      expect(readFileSync(pathOf(recipe), 'utf8'), pathOf(recipe)).not.toContain(folder);
});
