import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { catalogueForEsbuild } from '../build/catalogue/esbuild.ts';
import { MAX_CHARACTERS } from '../lookup/limit.ts';
import { lookUp } from '../lookup/lookup.ts';
import { textToExplain } from './explain-input.ts';
import { healthyLog } from '../../tests/support/healthy-log.ts';
import { runNode } from '../../tests/support/run-command.ts';

const explain = (args, input) => runNode(['src/cli/main.ts', 'explain', ...args], { input });

test('prints the causes in order, their pages, and the question that separates them', async () => {
  const { code, stdout } = await explain(['Session not found']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^1\. [^]*\/troubleshoot\/wrong-instance\/[^]*2\. [^]*\/troubleshoot\/stale-session\/[^]*only one instance.*\?/,
  );
});

test('reads a log from standard input, and answers in JSON', async () => {
  const { stdout } = await explain(['--json'], `${healthyLog(1e6)}Error: spawn npx ENOENT\n`);
  expect(JSON.parse(stdout).matches).toEqual([{ fault: 'stdio-launch', title: expect.stringMatching(/\w/) }]);
});

const LOG = `${healthyLog(3e4)}[error] Already connected to a transport\r\n`;

async function savedAs(content) {
  const folder = await mkdtempDisposable(`${tmpdir()}/explain-`);
  const path = `${folder.path}/my server.log`;
  await writeFile(path, content);
  return { ...folder, path };
}

test('reads a log file', async () => {
  await using file = await savedAs(LOG);
  expect(JSON.parse((await explain([file.path, '--json'])).stdout).matches[0].fault).toBe('shared-server');
});

test.each([
  ['UTF-16LE', Buffer.from(`\ufeff${LOG}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${LOG}`, 'utf16le').swap16()],
  ['Latin-1', Buffer.from(`café ${LOG}`, 'latin1')],
])('reads a log saved as %s', async (_encoding, content) => {
  await using file = await savedAs(content);
  expect(lookUp(await textToExplain([file.path]))).toEqual(lookUp(LOG));
});

test.each([
  ['empty', '', 'There is no text in'],
  ['compressed', gzipSync(LOG), 'compressed or binary'],
  ['huge', 'x'.repeat(MAX_CHARACTERS + 1), 'longer than the limit'],
])('refuses a file that is %s', async (_what, content, cause) => {
  await using file = await savedAs(content);
  await expect(textToExplain([file.path])).rejects.toThrow(cause);
});

test.each([['tools/list'], ['/mcp'], ['Cannot find module ./a.json'], ['ENOENT', 'package.json']])(
  '"%s" is text, and no path',
  async (...words) => expect(await textToExplain(words)).toBe(words.join(' ')),
);

test('takes text that begins with a dash', async () => {
  const { stdout } = await explain(['-32001 Request timed out', '--json']);
  expect(JSON.parse(stdout).matches[0].fault).toBe('call-timeout');
});

test('says when nothing fits, and points to the checker', async () => {
  expect(JSON.parse((await explain(['--json', 'sourdough bread'])).stdout)).toEqual({ matches: [] });
  expect(await explain(['sourdough bread'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/No match.*check <url>/s),
  });
});

test.each([
  ['no text', [], ' \n', 'Give an error or a symptom'],
  ['too much text', [], 'x'.repeat(MAX_CHARACTERS + 1), 'longer than the limit'],
  ['a folder', ['src'], '', 'src is a folder'],
  ['a missing file', ['logs/server.log'], '', 'There is no file logs/server.log'],
  ['a mistyped option', ['--jsno', 'Session not found'], '', "unknown option '--jsno'"],
])('refuses %s', async (_what, args, input, cause) => {
  expect(await explain(args, input)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('a bundle carries the catalogue, and needs no pages', async () => {
  await using folder = await mkdtempDisposable(`${tmpdir()}/lookup-`);
  const outfile = `${folder.path}/lookup.mjs`;
  const contents =
    "import { lookUp } from './src/lookup/lookup.ts'; console.log(lookUp('stream is not readable')[0].fault.slug);";
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile,
    bundle: true,
    format: 'esm',
    plugins: [catalogueForEsbuild],
  });
  expect((await runNode([outfile], { cwd: folder.path })).stdout).toBe('body-consumed\n');
});
