import { globSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { standaloneProject } from '../../build/standalone/project.ts';
import { SERVERS } from '../../engine/example-servers.ts';
import { downloadOf } from './download.ts';

const project = await standaloneProject();
const download = (entries, edits = {}) => downloadOf(project, { title: 'Mine', entries }, edits);
const manifestOf = (files) => JSON.parse(files['package.json']);

test.each(Object.entries(SERVERS))(
  'the %s download is small, and its README calls that server',
  async (_name, { entry, url }) => {
    const files = await download([entry]);
    expect(Object.keys(files).length).toBeLessThanOrEqual(14);
    expect(Object.keys(files).filter((file) => file.startsWith('src/'))).toEqual([]);
    expect(files['README.md']).toContain(
      `npm run call -- ${url?.replace('localhost', '127.0.0.1') ?? 'stdio'}\n`,
    );
    expect(manifestOf(files).scripts.start).toMatch(new RegExp(` ${entry}$`));
    expect(Object.values(files).join()).not.toMatch(/#(end)?region/);
  },
);

const caseOf = (slug) => ['after', 'before'].map((name) => `examples/cases/${slug}/${name}.ts`);
const slugs = globSync('examples/cases/*/after.ts').map((file) => path.basename(path.dirname(file)));

test.each(slugs)('the download of the case %s is about ten files', async (slug) => {
  expect(Object.keys(await download(caseOf(slug))).length).toBeLessThanOrEqual(11);
});

test('a download names exact versions, and carries the licence', async () => {
  const files = await download([SERVERS['dual-era'].entry]);
  const { dependencies, devDependencies } = manifestOf(files);
  for (const version of Object.values({ ...dependencies, ...devDependencies }))
    expect(version).toMatch(/^\d/);
  expect(files['README.md']).toContain(project.LICENSE.trim());
});

test.each([
  ['auth-challenge', 'authorisation server'],
  ['handles', 'key-value store'],
  ['gateway', 'other MCP servers'],
])('the README of %s asks for its %s before any command', async (slug, need) => {
  const entries = caseOf(slug);
  for (const order of [entries, entries.toReversed()])
    expect((await download(order))['README.md'].split('```')[0]).toContain(`${need}, which you must supply`);
});

test('it has the packages and files that the edited code imports, and no others', async () => {
  const { entry } = SERVERS.stdio;
  expect(manifestOf(await download([entry])).dependencies).not.toHaveProperty('express');
  const files = await download([entry], {
    [entry]: `import 'express';\nimport './lib/store.ts';\n${project[entry]}`,
  });
  expect(manifestOf(files).dependencies).toHaveProperty('express');
  expect(files).toHaveProperty(['examples/servers/lib/store.ts']);
});

test('npm start runs the program that the reader edited', async () => {
  const [after, before] = ['after', 'before'].map((name) => `examples/cases/cheat-sheet/${name}.ts`);
  const { scripts } = manifestOf(
    await download([after, before], { [before]: `// Mine\n${project[before]}` }),
  );
  expect(scripts).toMatchObject({
    start: expect.stringContaining(before),
    'start:after': expect.stringContaining(after),
  });
});

test('an edit can replace or add an example, and no other file', async () => {
  const strays = [
    '../a.ts',
    '/a.ts',
    'examples/../../a.ts',
    'examples/..\\a.ts',
    'package.json',
    '.npmrc',
    'call.ts',
  ];
  const edits = {
    ...Object.fromEntries(strays.map((stray) => [stray, 'A stray'])),
    'examples/new/b.ts': 'new',
  };
  const files = await download([SERVERS.stdio.entry], edits);
  expect(files['examples/new/b.ts']).toBe('new');
  expect(Object.values(files)).not.toContain('A stray');
});
