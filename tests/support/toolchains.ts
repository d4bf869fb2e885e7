// `npm run test:release` runs this file to install what the Python and Go programs need, so that no test reaches a registry.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { languageOf } from '../../src/engine/language.ts';
import { installFor } from '../../src/runtime/node/toolchains/install.ts';

const PROBES = {
  python: ['python3', ['-c', 'import ensurepip, sys; assert sys.version_info >= (3, 11)']],
  go: ['go', ['version']],
};
const found = {};

/** Whether a test must be skipped. Under CI none is, and a missing toolchain fails it. */
export const lacksToolchain = (language) =>
  Boolean(language) && !process.env.CI && !(found[language] ??= spawnSync(...PROBES[language]).status === 0);

if (import.meta.main) {
  const programs = globSync('examples/cases/*/*.{py,go}');
  await installFor(programs.filter((file) => !lacksToolchain(languageOf(file))));
}
