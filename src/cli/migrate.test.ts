import { chmod, readdir, readFile, stat } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { folderOf } from '../../tests/migrate/folder.ts';
import { REWRITTEN } from '../../tests/migrate/rewritten.ts';
import { expressServer } from '../../tests/migrate/servers.ts';
import { runNode } from '../../tests/support/run-command.ts';
import { openFolder } from './migrate-files.ts';
import { migrateCommand } from './migrate.ts';

const { files } = REWRITTEN['CommonJS in two files'];
const migrate = (...args) => runNode(['src/cli/main.ts', 'migrate', ...args]);
const contentsOf = async ({ path }) =>
  Object.fromEntries(
    await Promise.all(
      (await readdir(path)).map(async (name) => [name, await readFile(`${path}/${name}`, 'utf8')]),
    ),
  );

test('it prints a diff and changes nothing, until --write', async () => {
  await using folder = await folderOf({ ...files, 'package.json': '{}' });
  const entry = `${folder.path}/index.cjs`;
  await chmod(entry, 0o755);
  expect(await migrate(entry)).toMatchObject({ code: 0, stdout: expect.stringContaining(`+++ b/${entry}`) });
  expect(await contentsOf(folder)).toMatchObject(files);

  const { code, stdout } = await migrate(entry, '--write', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { outcome: 'rewritten', endpoint: '/mcp' }]);
  expect(await contentsOf(folder)).toEqual({
    'index.cjs': expect.stringContaining("app.post('/mcp'"),
    'server.cjs': expect.stringContaining('function createServer'),
    'package.json': '{}',
  });
  expect((await stat(entry)).mode & 0o777).toBe(0o755);
});

test('steps give their line and a link, and exit with 1', async () => {
  await using folder = await folderOf({ 'a.js': expressServer({ path: "'/:key/sse'" }) });
  const { code, stdout } = await migrate(`${folder.path}/a.js`, '--write', '--guide', 'http://guide.test/');
  expect(code).toBe(1);
  expect(stdout).toMatch(/a\.js:\d+\n.*has a parameter.*\n +http:\/\/guide\.test\/migrate\/api-keys\//);
});

test('a Python file exits with 2, and points to the guide', async () => {
  await using folder = await folderOf({ 'server.py': 'import mcp' });
  expect(await migrate(`${folder.path}/server.py`)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('/migrate/python/'),
  });
});

test('if one file cannot be written, none is', async () => {
  await using folder = await folderOf({ 'a.js': 'a', 'b.js': 'b' });
  const { entry, read, write } = openFolder(`${folder.path}/a.js`);
  read(entry);
  // b.js was never read, so it is as if it had changed meanwhile.
  expect(() => write({ [entry]: 'new', [entry.replace(/a\.js$/, 'b.js')]: 'new' })).toThrow(
    'No file was changed',
  );
  expect(await contentsOf(folder)).toEqual({ 'a.js': 'a', 'b.js': 'b' });
});

test('a file that is not UTF-8 is refused, not damaged', async () => {
  await using folder = await folderOf({ 'a.js': Buffer.from('// café', 'latin1') });
  const { entry, read } = openFolder(`${folder.path}/a.js`);
  expect(() => read(entry)).toThrow('not UTF-8');
});

test('the reference names every option', async () => {
  const page = await readFile('src/content/docs/reference/migrate.mdx', 'utf8');
  expect(
    migrateCommand.options.map(({ long }) => long).filter((flag) => !page.includes(`| \`${flag}`)),
  ).toEqual([]);
});
