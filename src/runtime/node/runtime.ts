import { fileURLToPath } from 'node:url';
import { languageOf } from '../../engine/language.ts';
import type { Runtime } from '../../engine/runtime.ts';
import type { Launch } from './preload.ts';
import { startChild } from './start-child.ts';
import { startWithToolchain } from './toolchains/start.ts';

/** Runs each program as a child process. */
export const nodeRuntime: Runtime = {
  name: 'node',
  start: ({ entry, files = {}, env, services }, options) =>
    languageOf(entry)
      ? startWithToolchain({ entry, files, env, services }, options)
      : startChild(
          {
            script: fileURLToPath(new URL('preload.ts', import.meta.url)),
            launch: { entry, files } satisfies Launch,
            cwd: fileURLToPath(new URL('../../../', import.meta.url)),
            // Where Node cannot strip types, a child needs the loader that this process was given.
            execArgv: process.features.typescript ? [] : process.execArgv,
            env,
            services,
          },
          options,
        ),
};
