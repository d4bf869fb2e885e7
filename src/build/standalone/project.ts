// The examples as a project of their own. Each download is a part of it.
import { existsSync, globSync } from 'node:fs';
import { SAMPLE_OWNER, sampleGitHub } from '../../engine/sample-github.ts';
import { packagesImportedBy, withImportedFiles, type Files } from '../../workspace/imports.ts';
import { narrowLockfile, narrowManifest, type Lockfile, type Manifest } from '../../workspace/lockfile.ts';
import { jsonText, NODE } from '../../workspace/project.ts';
import { publishedSource, readSource } from '../snippets/source.ts';
import { LIBRARIES } from '../vendor/libraries.ts';

const EXAMPLE_SCRIPT = /^(dev:|client$|demo:lb)/;
export const TEMPLATE = 'src/build/standalone/template';
/** A check needs the engine, and runs in the page. */
const NO_PROGRAMS = ['**/*.test.ts', '**/check.ts', 'examples/harness/**', '**/grading.ts'];

/** `call.ts`, with the sample GitHub's repositories filled in. */
async function caller(): Promise<string> {
  const pathOf = (name: string): string => `/repos/${SAMPLE_OWNER}/${name}`;
  const answerFor = async (name: string): Promise<object> =>
    (await sampleGitHub(`http://localhost${pathOf(name)}`)).json() as Promise<object>;
  const lighthouse = await answerFor('lighthouse');
  const samples = {
    [pathOf('lighthouse')]: lighthouse,
    [pathOf('attic')]: await answerFor('attic'),
    // The sample GitHub makes its caller wait for this one, and a build should not.
    [pathOf('glacier')]: JSON.parse(JSON.stringify(lighthouse).replaceAll('lighthouse', 'glacier')) as object,
  };
  const json = JSON.stringify(samples, null, 2);
  return readSource(`${TEMPLATE}/call.ts`).replace(/(?<=SAMPLE_REPOSITORIES = )\{\}/, () => json);
}

const ourManifest = (): Required<Manifest> => JSON.parse(readSource('package.json')) as Required<Manifest>;

/** The checkout's own scripts that run the examples. */
export function exampleScripts(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(ourManifest().scripts).filter(([name]) => EXAMPLE_SCRIPT.test(name)),
  );
}

/** The examples and all that `scripts` need, by path: from `own`, or else from the checkout in the working directory. */
export async function projectWith(scripts: Record<string, string>, own: Files): Promise<Files> {
  const ours = ourManifest();
  const words = Object.values(scripts).flatMap((command) => command.split(' '));
  const examples = globSync('examples/**/*.{ts,conf,cfg}', { exclude: NO_PROGRAMS });
  const sources = {
    ...(await withImportedFiles(
      [
        ...examples.map((path) => path.replaceAll('\\', '/')).sort(),
        ...words.filter((word) => word.endsWith('.ts')),
      ],
      (path) => own[path] ?? (existsSync(path) ? publishedSource(path) : undefined),
    )),
    ...own,
  };
  const manifest = narrowManifest(
    {
      name: `${ours.name}-examples`,
      version: ours.version,
      private: true,
      type: 'module',
      scripts,
      ...(words.includes('tsx') && { allowScripts: { esbuild: true } }),
      devDependencies: ours.devDependencies,
    } as Manifest,
    // An edit may import any package that the sandbox has.
    [...words, ...packagesImportedBy(sources), ...Object.values(LIBRARIES).flat()],
  );
  return {
    LICENSE: readSource('LICENSE'),
    'package.json': jsonText(manifest),
    'package-lock.json': jsonText(
      narrowLockfile(JSON.parse(readSource('package-lock.json')) as Lockfile, manifest),
    ),
    ...sources,
  };
}

export async function standaloneProject(): Promise<Files> {
  const scripts = Object.entries(exampleScripts()).map(
    ([name, command]) => [name, command.replace(/^node /, `${NODE} `)] as const,
  );
  return projectWith(Object.fromEntries(scripts), { 'call.ts': await caller() });
}
