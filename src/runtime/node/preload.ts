// What each child process of the Node runtime starts with: it lays the program's own files over examples/.
// Node 20 has neither function that is used here, and could not link this file if they were imported by name.
import module from 'node:module';
import { pathToFileURL } from 'node:url';
import { supervised } from './supervised.ts';

export interface Launch {
  entry: string;
  files: Record<string, string>;
}

const launch = await supervised<Launch>();
const overlay = new Map(
  Object.entries(launch.files).map(([path, source]) => [pathToFileURL(path).href, source]),
);

if (overlay.size > 0) {
  module.registerHooks({
    resolve(specifier, context, next) {
      const url = /^(\.|file:)/.test(specifier) ? new URL(specifier, context.parentURL).href : '';
      return overlay.has(url) ? { url, shortCircuit: true } : next(specifier, context);
    },
    load: (url, context, next) =>
      overlay.has(url)
        ? {
            format: url.endsWith('.cjs') ? 'commonjs' : 'module-typescript',
            source: overlay.get(url),
            shortCircuit: true,
          }
        : next(url, context),
  });
}

await import(pathToFileURL(launch.entry).href);
// Node writes the cache at exit, and most of these processes are killed.
module.flushCompileCache?.();
