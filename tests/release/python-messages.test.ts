// As catalogue.test.ts does for TypeScript: the installed Python packages have the messages that the fault pages give them.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FAULTS } from '../../src/lookup/catalogue.ts';
import { pythonIn } from '../../src/runtime/node/toolchains/install.ts';
import { lacksToolchain } from '../support/toolchains.ts';

async function sourceIn(environment, packages) {
  const files = path.join(await pythonIn(environment), `../../lib/*/site-packages/${packages}/**/*.py`);
  // A long message is written as several strings in a row.
  return globSync(files).map((file) => readFileSync(file, 'utf8').replace(/"\s+f?"/g, ''));
}

test.for([
  ['Python SDK', ['sdk1', 'sdk2'], '{mcp,httpx2}'],
  ['fastmcp', ['fastmcp'], 'fastmcp'],
])('%s says what the fault pages quote', async ([label, environments, packages], { skip }) => {
  skip(lacksToolchain('python'), 'python is not installed');
  const source = (await Promise.all(environments.map((each) => sourceIn(each, packages)))).flat().join('\n');
  const missing = FAULTS.flatMap(({ errors }) => errors[label] ?? []).filter((text) =>
    text.split('…').some((part) => !source.includes(part.trim())),
  );
  expect(missing).toEqual([]);
});
