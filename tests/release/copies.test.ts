import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PROGRAMS, published } from '../support/examples.ts';
import { runCommand } from '../support/run-command.ts';
import { copyOf } from '../../src/workspace/copies.ts';
import { fileName, filesImportedBy, withImportedFiles } from '../../src/workspace/imports.ts';

test('every program, copied beside the files that it needs, passes an ordinary tsc', async () => {
  mkdirSync('.cache', { recursive: true });
  using project = mkdtempDisposableSync('.cache/copies-');
  writeFileSync(`${project.path}/package.json`, '{ "type": "module" }');
  // What programs import is shared, so that tsc reads it once. A program that nothing imports gets a longer name.
  const imported = new Set(PROGRAMS.flatMap((path) => filesImportedBy(path, published(path))));
  const written = new Map();
  for (const program of PROGRAMS) {
    const files = await withImportedFiles([program], published);
    const names = Object.keys(files).slice(1).map(fileName);
    expect(names, `${program} needs two files of one name`).toEqual([...new Set(names)]);
    for (const [path, source] of Object.entries(files)) {
      const name = `${project.path}/${imported.has(path) ? fileName(path) : path.replaceAll('/', '-')}`;
      expect(written.get(name) ?? path, 'Two imported files have one name').toBe(path);
      expect(source).not.toMatch(/#(end)?region/);
      written.set(name, path);
      writeFileSync(name, copyOf(source));
    }
  }
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --types node --skipLibCheck'.split(' ');
  const { stdout, code } = await runCommand(process.execPath, [
    'node_modules/typescript/bin/tsc',
    ...flags,
    ...written.keys(),
  ]);
  expect({ stdout, code }).toEqual({ stdout: '', code: 0 });
});
