// `node run.mjs <file> [arguments]` runs a TypeScript file in the terminal's project. WebContainer may have no loader
// hooks, type stripping or native compiler, so this writes the file and its imports out as JavaScript, and runs that.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolveImport } from '../../runtime/prebuilt/library.ts';
import { BUILT_FOLDER } from '../../runtime/webcontainer/constants.ts';
import { openMailbox } from '../../runtime/webcontainer/inside/mailbox.ts';
import '../../runtime/webcontainer/inside/recent-apis.ts';
import { replaceRelativeImports, withImportedFiles } from '../../workspace/imports.ts';

const RUNNER = fileURLToPath(import.meta.url);
const ROOT = path.dirname(RUNNER);

function refuse(message: string): never {
  console.error(message);
  process.exit(1);
}

/** The file that Node loads for one of the project's. */
function runnable(file: string): string {
  return file.endsWith('.ts') ? path.join(ROOT, BUILT_FOLDER, `${file}.mjs`) : path.join(ROOT, file);
}

function readSource(file: string): string | undefined {
  const source = path.join(ROOT, file);
  return file.endsWith('.ts') && existsSync(source) ? readFileSync(source, 'utf8') : undefined;
}

const { transform } = await import('sucrase').catch(() => refuse('Run `npm install` first.'));

/** It keeps its line numbers, its name in a stack trace, and the source's `import.meta`. */
function toJavaScript(file: string, source: string): string {
  const filename = path.join(ROOT, file);
  const meta = { url: pathToFileURL(filename).href, filename, dirname: path.dirname(filename) };
  const { code } = transform(source, {
    transforms: ['typescript'],
    disableESTransforms: true,
    keepUnusedImports: true,
    filePath: file,
  });
  const linked = replaceRelativeImports(
    code,
    (specifier) => pathToFileURL(runnable(resolveImport(specifier, file))).href,
  ).replace(/\bimport\.meta\.(url|filename|dirname)\b/g, (_whole, name: keyof typeof meta) =>
    JSON.stringify(meta[name]),
  );
  return `${linked}\n//# sourceURL=${file}\n`;
}

/** Another process may be reading `target`, so it is replaced whole. */
function write(target: string, text: string): void {
  if (existsSync(target) && readFileSync(target, 'utf8') === text) return;
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(`${target}.${process.pid}`, text);
  renameSync(`${target}.${process.pid}`, target);
}

openMailbox();
const [node, , given = refuse('Usage: node run.mjs <file> [arguments]'), ...args] = process.argv;
const entry = path.relative(ROOT, given);
if (entry.startsWith('..') || !existsSync(given)) refuse(`This project has no file ${given}.`);

try {
  for (const [file, source] of Object.entries(await withImportedFiles([entry], readSource)))
    write(runnable(file), toJavaScript(file, source));
} catch (error) {
  refuse(String(error));
}

// A program that starts another with its own Node and options then starts it through this file.
process.execArgv.push(RUNNER);
process.argv = [node!, path.resolve(given), ...args];
await import(pathToFileURL(runnable(entry)).href);
