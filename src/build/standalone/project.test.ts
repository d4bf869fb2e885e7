import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { standaloneProject } from './project.ts';
import { terminalProject } from './terminal-project.ts';

const projects = { download: await standaloneProject(), terminal: await terminalProject() };
const manifestOf = (project) => JSON.parse(project['package.json']);
const ours = JSON.parse(readFileSync('package.json', 'utf8'));

test.each(Object.entries(projects))(
  'every import of the %s project is one of its files or dependencies',
  (_name, project) => {
    const manifest = manifestOf(project);
    const missing = Object.entries(project)
      .filter(([file]) => /\.(ts|mjs)$/.test(file))
      .flatMap(([file, source]) =>
        ts.preProcessFile(source).importedFiles.map(({ fileName }) => [file, fileName]),
      )
      .filter(([file, name]) =>
        name.startsWith('.')
          ? !(path.posix.join(file, '..', name) in project)
          : !isBuiltin(name) &&
            !Object.keys(manifest.dependencies).some((known) => `${name}/`.startsWith(`${known}/`)),
      );
    expect(missing).toEqual([]);
  },
);

test('neither needs anything of the site or its tests', () => {
  for (const project of Object.values(projects))
    for (const name of ['astro', 'vitest', 'fast-check'])
      expect(manifestOf(project).dependencies).not.toHaveProperty([name]);
});

test('the terminal’s scripts are the README’s own, through the runner', () => {
  const { 'dev:all': all, ...scripts } = manifestOf(projects.terminal).scripts;
  expect(Object.keys(scripts)).toEqual(
    expect.arrayContaining(['client', 'demo:lb', 'demo:lb:dual-endpoint', 'demo:lb:streamable']),
  );
  for (const [name, command] of Object.entries(scripts))
    expect(command.replace(' run.mjs', '')).toBe(ours.scripts[name]);
  for (const command of [all, ...Object.values(scripts)])
    expect(projects.terminal).toHaveProperty([/^node run\.mjs (\S+)/.exec(command)[1]]);
});

test('no package of the terminal’s has an install script or a build for one platform', () => {
  const locked = Object.entries(JSON.parse(projects.terminal['package-lock.json']).packages);
  expect(locked.filter(([, { hasInstallScript, cpu, os }]) => hasInstallScript || cpu || os)).toEqual([]);
});
