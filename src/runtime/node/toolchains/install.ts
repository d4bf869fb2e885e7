// Python environments and Go binaries, each made once under .cache/toolchains and named for what it was made from.
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { languageOf, toolFilesOf } from '../../../engine/language.ts';

// Not from import.meta, which points into dist/ once the site's build has bundled this file.
export const ROOT = process.cwd();
export const GO_MODULE = path.join(ROOT, 'examples/go');
const FOLDER = path.join(ROOT, '.cache/toolchains');
const INSTALL_LIMIT_MS = 600_000;

/** Each has a file in examples/python/environments. */
export const ENVIRONMENTS = ['sdk2', 'sdk1', 'fastmcp'] as const;
export type Environment = (typeof ENVIRONMENTS)[number];

/** A Python program names its packages for the reader in a `# pip install` line. With none, it runs on SDK 2. */
export function environmentOf(source: string): Environment {
  const packages = /^# pip install (.*)/m.exec(source)?.[1] ?? '';
  if (packages.includes('fastmcp')) return 'fastmcp';
  return /mcp[^ ]*<2/.test(packages) ? 'sdk1' : 'sdk2';
}

function pinsOf(environment: Environment): string[] {
  const files = [`environments/${environment}.txt`, 'environments/constraints.txt', 'requirements.txt'];
  return files.map((file) => `examples/python/${file}`);
}

/** What decides how a program behaves, besides its own text. */
export function dependenciesOf(entry: string, source: string): string[] {
  const pins =
    languageOf(entry) === 'go' ? ['examples/go/go.mod', 'examples/go/go.sum'] : pinsOf(environmentOf(source));
  return [...toolFilesOf(source), ...pins];
}

export function readProjectFile(file: string): string {
  return readFileSync(path.resolve(ROOT, file), 'utf8').replaceAll('\r\n', '\n');
}

async function run(command: string, args: string[], cwd = ROOT): Promise<void> {
  await promisify(execFile)(command, args, { cwd, timeout: INSTALL_LIMIT_MS }).catch((cause) => {
    throw cause.code === 'ENOENT' ? new Error(`This program needs ${command}, which is not on PATH.`) : cause;
  });
}

const underWay = new Map<string, Promise<string>>();

/** Makes it under another name first, so that no process ever finds half of one. */
function made(name: string, from: string[], make: (draft: string) => Promise<void>): Promise<string> {
  const target = path.join(FOLDER, `${name}-${hash('sha256', from.join('\0')).slice(0, 12)}`);
  const draft = `${target}.${process.pid}`;
  const makeOnce = async (): Promise<string> => {
    if (existsSync(target)) return target;
    await mkdir(FOLDER, { recursive: true });
    try {
      await make(draft);
      await rename(draft, target);
    } catch (error) {
      // Another process may have finished first.
      if (!existsSync(target)) throw error;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
    return target;
  };
  if (!underWay.has(target)) underWay.set(target, makeOnce());
  return underWay.get(target)!;
}

/** The path of an environment's interpreter. */
export async function pythonIn(environment: Environment): Promise<string> {
  const pins = pinsOf(environment);
  const folder = await made(environment, pins.map(readProjectFile), async (draft) => {
    await run('python3', ['-m', 'venv', draft]);
    await run(path.join(draft, 'bin/python'), ['-m', 'pip', 'install', '-q', '-r', pins[0]!, '-c', pins[1]!]);
  });
  return path.join(folder, 'bin/python');
}

/** Builds one file against the module in examples/go, wherever the file is. */
function goBinaryOf(file: string): Promise<string> {
  const source = readProjectFile(file);
  return made('go', [source, ...dependenciesOf(file, source).map(readProjectFile)], (draft) =>
    run('go', ['build', '-trimpath', '-o', draft, path.resolve(ROOT, file)], GO_MODULE),
  );
}

export async function commandFor(file: string): Promise<string[]> {
  if (languageOf(file) === 'go') return [await goBinaryOf(file)];
  return [await pythonIn(environmentOf(readProjectFile(file))), file];
}

/** Does the slow part of starting these programs now, outside any scenario's time limits. */
export async function installFor(files: string[]): Promise<void> {
  await Promise.all(files.filter(languageOf).map(commandFor));
}
