import manifest from 'virtual:vendor-manifest';
import type { Program, StartOptions } from '../../engine/runtime.ts';
import { within } from '../../engine/wait.ts';
import { download, onceItWorks } from './download.ts';
import { openLibrary, resolveImport } from './library.ts';
import type { CompiledModule, Launch } from './manifest.ts';

const PREPARE_LIMIT_MS = 180_000;
const QUICK_MS = 100;
const MAX_SOURCE_CHARACTERS = 1_000_000;

const packages = Object.keys(manifest.needs).filter((id) => !id.startsWith('examples/'));

const downloadModules = onceItWorks(
  async (file) => JSON.parse(await download(file)) as Record<string, CompiledModule>,
);

const openCompiler = onceItWorks(
  async (file) =>
    openLibrary(file, await download(file), () => {}).compiler!() as typeof import('./compile.ts'),
);

/** Unedited code never needs it. */
export function loadCompiler(): ReturnType<typeof openCompiler> {
  return openCompiler(manifest.compiler);
}

async function compileEdit(path: string, source: string): Promise<CompiledModule> {
  if (source.length > MAX_SOURCE_CHARACTERS)
    throw new Error(`${path} is too long to run here: the limit is 1,000,000 characters.`);
  return (await loadCompiler()).compile(source);
}

async function gather({ entry, files = {} }: Program, editing: boolean): Promise<Launch> {
  const isLean = !editing && Object.keys(files).length === 0 && manifest.lean.includes(entry);
  const launch: Launch = { entry, libraries: {}, modules: {}, packages };
  const seen = new Set<string>();

  async function visit(id: string): Promise<void> {
    if (seen.has(id)) return;
    seen.add(id);
    const needs = Object.hasOwn(manifest.needs, id)
      ? manifest.needs[id]!.map((at) => manifest.files[at]!).filter(
          (file) => !isLean || !manifest.rare.includes(file),
        )
      : [];
    // Everything is asked for at once, so that a chain of imports costs one round trip.
    const [texts, edit] = await Promise.all([
      Promise.all(needs.map(download)),
      Object.hasOwn(files, id) ? compileEdit(id, files[id]!) : undefined,
    ]);
    if (packages.includes(id)) return needs.forEach((file, at) => (launch.libraries[file] = texts[at]!));
    const module = edit ?? (needs[0] && (await downloadModules(needs[0]))[id]);
    // The loader reports a missing import, from the line that asks for it.
    if (!module) return;
    launch.modules[id] = module;
    await Promise.all(
      [...module.imports, ...module.dynamicImports].map((name) => visit(resolveImport(name, id))),
    );
  }

  await visit(entry);
  return launch;
}

/**
 * Downloads what the program imports, and compiles the files that the reader has edited. With `editing`,
 * it downloads all that an edit of the program would need.
 */
export async function prepareLaunch(
  program: Program,
  { onStage, signal, editing = false }: StartOptions & { editing?: boolean } = {},
): Promise<Launch> {
  const slow = setTimeout(() => onStage?.('Downloading the program and its libraries'), QUICK_MS);
  try {
    return await within(PREPARE_LIMIT_MS, 'the program to download', gather(program, editing), signal);
  } finally {
    clearTimeout(slow);
  }
}
