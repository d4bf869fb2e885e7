import { expect, test } from 'vitest';
import { projectFrom } from './folder.ts';

const open = (files) =>
  projectFrom(Object.entries(files).map(([path, data]) => [path, new File([data], 'file')]));

test('a folder opens with its text as it is, and without what is installed, compiled or unreadable', async () => {
  const { project, note } = await open({
    'notes/src/http.ts': '\uFEFFnew SSEServerTransport();\r\napp.listen(1);',
    'notes/src/index.ts': 'new StdioServerTransport();',
    'notes/test/http.ts': 'new SSEServerTransport();\napp.listen(1);',
    'notes/dist/http.js': '',
    'notes/node_modules/a/index.js': '',
    'notes/package-lock.json': '{}',
    'notes/logo.png': new Uint8Array([0x89, 0]),
    'notes/src/wide.ts': Buffer.from('\uFEFFlet a;', 'utf16le'),
  });
  expect(project).toMatchObject({ name: 'notes', entry: 'src/http.ts' });
  expect(Object.keys(project.files)).toEqual(['src/http.ts', 'src/index.ts', 'test/http.ts']);
  expect(project.files['src/http.ts']).toMatch(/^\uFEFF.*\r\n/);
  expect(note).toMatch(/not UTF-8 text: src\/wide\.ts, logo\.png/);
});

test('the entry is the file that starts the server, and not one that only exports a way to', async () => {
  const { project } = await open({
    'index.js': `require('./http').start();`,
    'http.js': 'exports.start = () => {\n  app.listen(1);\n};',
  });
  expect(project.entry).toBe('index.js');
});

test('a folder with no script, or with too many files, is refused', async () => {
  await expect(open({ 'server.py': '' })).rejects.toThrow(/runs TypeScript and JavaScript/);
  const many = Array.from({ length: 1001 }, (_, at) => [`${at}.js`, '']);
  await expect(open(Object.fromEntries(many))).rejects.toThrow(/1,000 files/);
});
