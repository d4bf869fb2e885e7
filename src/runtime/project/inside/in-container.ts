// Runs a project on real Node: its files are on disk, and the packages that no library has are installed.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Require } from '../../prebuilt/library.ts';
import { CONTAINER_FOLDER, FOLDER, IMPORTER, type Start } from '../manifest.ts';
import { runProject } from './modules.ts';

export { define } from './modules.ts';

const ONLY_FOR_IMPORT = /^ERR_(REQUIRE_ESM|REQUIRE_ASYNC_MODULE|PACKAGE_PATH_NOT_EXPORTED)$/;

export function run(start: Start, library: Require): Promise<void> {
  // A process starts in the gateway's folder.
  const root = path.resolve('..', CONTAINER_FOLDER, FOLDER);
  process.chdir(root);
  const installed = createRequire(path.join(root, '..', IMPORTER));
  const imported = new Map<string, unknown>();
  return runProject(start, library, {
    root,
    readFile: (file) => readFileSync(file, 'utf8'),
    require: (name) => imported.get(name) ?? installed(name),
    async prepare(name) {
      try {
        installed(name);
      } catch (error) {
        // Any other failure is reported from the line that imports the package.
        if (!ONLY_FOR_IMPORT.test((error as NodeJS.ErrnoException).code ?? '')) return;
        imported.set(name, { ...(await installed(`./${IMPORTER}`)(name)), __esModule: true });
      }
    },
  });
}
