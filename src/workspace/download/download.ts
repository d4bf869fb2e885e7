// One widget's download: its programs with the reader's edits, their packages, and a README for them.
import { LAB_SERVERS } from '../../engine/lab/setup.ts';
import { fileName, packagesImportedBy, withImportedFiles, type Files } from '../imports.ts';
import { narrowManifest, withExactVersions, type Lockfile, type Manifest } from '../lockfile.ts';
import { isExample, jsonText, NODE, withEdits } from '../project.ts';
import { planFor } from './plan.ts';
import { readmeOf } from './readme.ts';

export interface Widget {
  title: string;
  entries: string[];
  env?: Record<string, string>;
  /** Its programs run behind the load balancer, which then comes with them. */
  balanced?: boolean;
}

const CLIENT = 'call.ts';
const MEASURE = 'src/cli/scripts/demo-measure.ts';

/** `examples/servers/stdio.ts` is `stdio`. A case's program also has its folder's name, unless it is alone in it. */
function scriptName(entry: string, entries: string[]): string {
  const isUnique = entries.filter((other) => fileName(other) === fileName(entry)).length === 1;
  return `start:${entry
    .slice(0, -'.ts'.length)
    .split('/')
    .slice(isUnique ? -1 : -2)
    .join('-')}`;
}

/** `published` is the standalone project. */
export async function downloadOf(published: Files, widget: Widget, edits: Files): Promise<Files> {
  const project = withEdits(published, edits);
  const gather = (...entries: string[]): Promise<Files> =>
    withImportedFiles(entries, (path) => project[path]);
  const edited = Object.keys(edits).filter(isExample);

  // The README leads to the program that the reader worked on.
  const programs = await Promise.all(
    widget.entries.map(async (entry) => [entry, await gather(entry)] as const),
  );
  const [main, program] =
    programs.find(([entry]) => edited.includes(entry)) ??
    programs.find(([, files]) => edited.some((path) => path in files)) ??
    programs[0]!;
  const plan = planFor(main, program);
  const others = Object.fromEntries(
    widget.entries
      .filter((entry) => entry !== main)
      .map((entry) => [scriptName(entry, widget.entries), entry]),
  );

  const labServers = widget.balanced ? Object.entries(LAB_SERVERS) : [];
  const files = await gather(
    ...widget.entries,
    ...edited,
    CLIENT,
    ...(plan.kind === 'client' ? [plan.server] : []),
    ...(widget.balanced ? [MEASURE, ...labServers.map(([, { entry }]) => entry)] : []),
  );
  const asksGitHub = 'examples/tool/github.ts' in files;
  const run = (entry: string): string => `${NODE} ${asksGitHub ? `--import ./${CLIENT} ` : ''}${entry}`;
  const scripts = {
    start: run(main),
    ...(plan.kind === 'client' ? { server: run(plan.server) } : { call: `${NODE} ${CLIENT}` }),
    ...(widget.balanced && { balance: `${NODE} ${MEASURE}` }),
    ...Object.fromEntries(Object.entries(others).map(([name, entry]) => [name, run(entry)])),
  };
  const manifest = narrowManifest({ ...(JSON.parse(published['package.json']!) as Manifest), scripts }, [
    'tsx',
    ...packagesImportedBy(files),
  ]);

  return {
    'README.md': readmeOf({
      title: widget.title,
      main,
      programs: Object.fromEntries(programs),
      plan,
      others,
      edited,
      usesSamples: asksGitHub,
      licence: published.LICENSE!,
      settings: Object.entries(widget.env ?? {}).map((setting) => setting.join('=')),
      balanced: labServers.find(([, { entry }]) => entry === main)?.[0],
    }),
    'package.json': jsonText(
      withExactVersions(manifest, JSON.parse(published['package-lock.json']!) as Lockfile),
    ),
    ...files,
  };
}
