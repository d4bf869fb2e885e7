import { expect, test } from 'vitest';
import { runCommand, runNode } from '../../../tests/support/run-command.ts';

const LIST_EVERYTHING = `
  const modules = require('node:module').builtinModules.filter((name) => !/^_|test|repl|domain/.test(name));
  for (const owner of [globalThis, ...modules.map(require)]) console.log(Object.getOwnPropertyNames(owner).sort().join());
`;

test('a process that starts quickly has all that a plain one has', async () => {
  const args = ['--eval', LIST_EVERYTHING];
  const [plain, quick] = await Promise.all([runCommand(process.execPath, args), runNode(args)]);
  expect(plain.stdout).toContain('Console');
  expect(quick.stdout).toBe(plain.stdout);
});
