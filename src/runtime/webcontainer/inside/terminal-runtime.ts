// In the terminal's project, this takes the place of the Node runtime.
import { fileURLToPath } from 'node:url';
import type { Runtime } from '../../../engine/runtime.ts';
import { startChild } from '../../node/start-child.ts';
import { BUILT_FOLDER } from '../constants.ts';
import { spawnWithMailbox } from './mailbox.ts';

const inProject = (file: string): string => fileURLToPath(new URL(`../../../../${file}`, import.meta.url));

/** Runs the project's files as they are on disk. The runner has put itself in `execArgv`. */
export const terminalRuntime: Runtime = {
  name: 'node',
  start: ({ entry, env, services }, options) =>
    startChild(
      {
        script: inProject(entry),
        launch: {},
        cwd: inProject(BUILT_FOLDER),
        execArgv: process.execArgv,
        env,
        services,
      },
      options,
      spawnWithMailbox,
    ),
};
