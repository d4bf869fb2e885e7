import { existsSync, readFileSync } from 'node:fs';
import { applyPatch, parsePatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { MANUAL } from '../../tests/migrate/manual.ts';
import { REWRITTEN } from '../../tests/migrate/rewritten.ts';
import { expressServer } from '../../tests/migrate/servers.ts';
import { migrate, migrateFrom } from './migrate.ts';
import { GUIDE, InputError } from './result.ts';

const run = (text, more = {}) => migrate({ 'index.js': text, ...more }, 'index.js');
const rewritten = (text) => run(text).changed['index.js'];
const read = (path) => (existsSync(path) && /\.\w+$/.test(path) ? readFileSync(path, 'utf8') : undefined);
const manifest = (sdk, zod = '^3.22.0') =>
  `{\n\t"dependencies": {\n\t\t"@modelcontextprotocol/sdk": "${sdk}",\n\t\t"zod": "${zod}"\n\t}\n}`;

test.each(Object.entries(REWRITTEN))(
  'the diff is the change, and a second run changes nothing: %s',
  (_, { files, endpoint = '/mcp' }) => {
    const [entry] = Object.keys(files);
    const first = migrate(files, entry);
    expect(first, JSON.stringify(first.steps)).toMatchObject({ outcome: 'rewritten', endpoint });
    const patched = parsePatch(first.diff).map((patch) => [
      patch.newFileName.slice(2),
      applyPatch(files[patch.newFileName.slice(2)], patch),
    ]);
    expect(Object.fromEntries(patched)).toEqual(first.changed);
    expect(migrate({ ...files, ...first.changed }, entry)).toEqual({
      outcome: 'not-needed',
      endpoint,
      diff: '',
      steps: [],
      changed: {},
    });
  },
);

test.each(Object.entries(MANUAL))('it changes nothing, and names the line: %s', (_, [text, culprit]) => {
  const { steps, ...rest } = run(text);
  expect(rest).toEqual({ outcome: 'manual', endpoint: null, diff: '', changed: {} });
  expect(steps.slice(0, -1).map(({ line }) => text.split('\n')[line - 1])).toContainEqual(
    expect.stringContaining(culprit),
  );
});

describe('what it keeps', () => {
  test('line endings, a byte order mark, tabs, quotes and the lack of semicolons', () => {
    const restyle = (text) =>
      `\uFEFF${text.replaceAll("'", '"').replace(/;$/gm, '').replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`;
    expect(rewritten(restyle(expressServer()))).toBe(restyle(rewritten(expressServer())));
  });

  test('comments, and the text of a template that it moves', () => {
    const result = rewritten(
      expressServer({ before: "/* Above. */\nserver.tool('poem', `one\ntwo`, echo); // Beside." }),
    );
    expect(result).toContain("  // The one tool.\n  server.tool('echo'");
    expect(result).toContain("  /* Above. */\n  server.tool('poem', `one\ntwo`, echo); // Beside.\n");
  });

  test("the old transport's checks of Host", () => {
    const text = expressServer().replace("'/messages', res", "'/messages', res, { allowedHosts: ['a'] }");
    expect(rewritten(text)).toContain("({ ...{ allowedHosts: ['a'] }, sessionIdGenerator: undefined })");
  });
});

test('a CORS allow-list gains the header that new clients send', () => {
  const before = "app.use(cors({ allowedHeaders: ['Content-Type'] }));";
  const text = `import cors from 'cors';\n${expressServer({ before })}`;
  expect(rewritten(text)).toContain("['Content-Type', 'Mcp-Protocol-Version']");
});

test.each([
  ['^1.8.0', manifest('^1.32.3', '^3.25.76')],
  ['1.25.3', manifest('1.32.3', '^3.25.76')],
  ['^0.6.0', manifest('^1.32.3', '^3.25.76')],
  ['^1.26.0', undefined],
  ['latest', undefined],
])('SDK %s is raised only if it is too old', (version, expected) => {
  expect(run(expressServer(), { 'package.json': manifest(version) }).changed['package.json']).toBe(expected);
});

test('code that took zod from an old SDK stays on zod 3', () => {
  const withoutZod = manifest('^1.8.0').replace(/,\s*"zod".*/, '');
  const { changed } = run(expressServer(), { 'package.json': withoutZod });
  expect(changed['package.json']).toBe(manifest('^1.32.3', '^3.25.76'));
});

test('it follows the path aliases of tsconfig.json', () => {
  const { files } = REWRITTEN['tools that register themselves in other files'];
  const config = '\uFEFF{ /* Aliases. */ "compilerOptions": { "paths": { "@/*": ["./tools/*"], } } }';
  const { changed } = run(files['index.js'].replace('./tools/echo.js', '@/echo'), {
    'server.js': files['server.js'],
    'tools/echo.js': files['tools/echo.js'],
    'tsconfig.json': config,
  });
  expect(changed['server.js']).toContain("for (const method of ['tool'])");
});

test.each([
  'minimal/http-sse',
  ...['factory', 'low-level-server', 'node-http', 'fastify', 'lost-path-prefix'].map(
    (slug) => `cases/${slug}/before`,
  ),
])("it rewrites the guide's own examples/%s.ts", (name) => {
  expect(migrateFrom(read, `examples/${name}.ts`)).toMatchObject({ outcome: 'rewritten', endpoint: '/mcp' });
});

test("it rewrites the guide's own CommonJS server", () => {
  expect(migrateFrom(read, 'examples/cases/commonjs/before.cjs').outcome).toBe('rewritten');
});

test('a stdio server needs no migration', () => {
  const text =
    "import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';\nnew StdioServerTransport();";
  expect(run(text)).toMatchObject({ outcome: 'not-needed', endpoint: null });
});

test.each([
  [{ 'a.ts': 'const = 1' }, /a\.ts cannot be read as TypeScript.*1:6/],
  [{ 'a.js': '['.repeat(100_000) }, /nested too deeply/],
  [{ 'a.js': ' '.repeat(2_000_001) }, /limit of 2 MB/],
  [
    Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`f${n}.js`, `import './f${n + 1}.js';`])),
    /limit of 1000 files/,
  ],
  [{ 'a.js': expressServer(), 'package.json': '{\n,' }, /package\.json is not valid JSON, at line 2/],
  [{ 'a.md': '' }, /not a TypeScript or JavaScript file/],
])('input that cannot be read is refused: %#', (files, message) => {
  expect(() => migrate(files, Object.keys(files)[0])).toThrow(
    expect.objectContaining({ constructor: InputError, message: expect.stringMatching(message) }),
  );
});

test.each(Object.values(GUIDE))('the guide has the page %s', (page) => {
  expect(existsSync(`src/content/docs${page.slice(0, -1)}.mdx`)).toBe(true);
});
