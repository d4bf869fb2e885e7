// Each committed recording of a Python or Go program, against a run made now.
import { expect, test } from 'vitest';
import { runRecipe } from '../../src/build/recordings/recorders.ts';
import { languagesOf, savedRecipes } from '../../src/build/recordings/saved/recipes.ts';
import { readSaved, steadied } from '../../src/build/recordings/saved/store.ts';
import { lacksToolchain } from '../support/toolchains.ts';

/** Ids, and the names and star counts that a check makes up. */
const RANDOM = /[\da-f-]{32,}|\b[A-Z2-7]{26}\b|(?<![\d-])\d{4,}(?![\d-])|(?<=[a-z]-)\d{4,}/g;
const withoutChance = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (key === 'exchanges' ? undefined : each)),
    (_key, each) => (typeof each === 'string' ? each.replace(RANDOM, '…') : each),
  );

/** The outcome, and each kind of POST with its answer. Their order, and a GET in the background, are up to chance. */
function essenceOf({ events, result, error }) {
  const requests = new Map(
    events.filter(({ type }) => type === 'request').map((each) => [each.exchange, each]),
  );
  const answers = events
    .filter(({ type, exchange }) => type === 'response' && requests.get(exchange).method === 'POST')
    .map(({ exchange, status, headers }) => {
      const { url, body = '' } = requests.get(exchange);
      const method = /"method":"([^"]*)"/.exec(body)?.[1];
      return [new URL(url).pathname, method, status, ...headers.map(([name]) => name)].join(' ');
    });
  return withoutChance({ result, error, answers: [...new Set(answers)].sort() });
}

test.concurrent.for(savedRecipes())('$savedAs matches a fresh run', async (recipe, { skip }) => {
  const missing = languagesOf(recipe).find(lacksToolchain);
  skip(Boolean(missing), `${missing} is not installed`);
  expect(essenceOf(steadied(await runRecipe(recipe)))).toEqual(essenceOf(readSaved(recipe)));
});
