// ruff, mypy and go vet, on every Python and Go file under examples/.
import { execFile } from 'node:child_process';
import { globSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  environmentOf,
  GO_MODULE,
  pythonIn,
  readProjectFile,
} from '../../src/runtime/node/toolchains/install.ts';
import { lacksToolchain } from '../support/toolchains.ts';

const LIMIT = { timeout: 300_000 };

/** What a command printed, if it failed. */
const complaintsOf = (command, args, options) =>
  promisify(execFile)(command, args, options).then(
    () => '',
    ({ message, stdout }) => `${message}${stdout}`,
  );

describe.skipIf(lacksToolchain('python'))('Python', () => {
  const tool = async (args, options) => complaintsOf(await pythonIn('sdk2'), ['-m', ...args], options);

  test('ruff', async () => {
    expect(await tool(['ruff', 'check', 'examples'])).toBe('');
    expect(await tool(['ruff', 'format', '--diff', 'examples'])).toBe('');
  });

  const byEnvironment = Map.groupBy(globSync('examples/**/*.py'), (file) =>
    environmentOf(readProjectFile(file)),
  );
  test.for([...byEnvironment])('mypy --strict in %s', LIMIT, async ([environment, files]) => {
    // mypy takes no two modules of one name, and every case has an after.py. So each program is linked under its path.
    const folder = `.cache/mypy/${environment}`;
    rmSync(`${folder}/programs`, { recursive: true, force: true });
    mkdirSync(`${folder}/programs`, { recursive: true });
    for (const file of files)
      symlinkSync(path.resolve(file), `${folder}/programs/${file.replace(/[/-]/g, '_')}`);
    const args = ['--strict', '--cache-dir', folder, '--python-executable', await pythonIn(environment)];
    const env = { ...process.env, MYPYPATH: 'examples/python' };
    expect(await tool(['mypy', ...args, `${folder}/programs`], { env })).toBe('');
  });
});

describe.skipIf(lacksToolchain('go'))('Go', () => {
  // A case's programs are outside the module, and each is a package of its own.
  const programs = globSync('examples/cases/*/*.go').map((file) => path.resolve(file));

  test('go vet', LIMIT, async () => {
    for (const target of ['./...', ...programs])
      expect(await complaintsOf('go', ['vet', target], { cwd: GO_MODULE })).toBe('');
  });

  test('gofmt', async () => {
    expect((await promisify(execFile)('gofmt', ['-d', 'examples'])).stdout).toBe('');
  });
});
