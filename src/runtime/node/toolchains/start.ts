import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Process, Program, StartOptions } from '../../../engine/runtime.ts';
import { startChild } from '../start-child.ts';
import { commandFor, ROOT } from './install.ts';
import type { Launch } from './supervisor.ts';

const SETTINGS = {
  // Any free port. The program says which it got.
  PORT: '0',
  PYTHONPATH: path.join(ROOT, 'examples/python'),
  PYTHONUNBUFFERED: '1',
  PYTHONDONTWRITEBYTECODE: '1',
  FASTMCP_CHECK_FOR_UPDATES: 'off',
};

/** Starts a Python or Go program. Of its `files`, only the entry can be replaced. */
export async function startWithToolchain(
  { entry, files = {}, env, services }: Program,
  options?: StartOptions,
): Promise<Process> {
  const start = async (file: string): Promise<Process> =>
    startChild(
      {
        script: path.join(import.meta.dirname, 'supervisor.ts'),
        launch: { command: await commandFor(file) } satisfies Launch,
        cwd: ROOT,
        env: { ...SETTINGS, ...env },
        services,
      },
      options,
    );
  if (files[entry] === undefined) return start(entry);

  const folder = await mkdtemp(path.join(tmpdir(), 'edited-'));
  const edited = path.join(folder, path.basename(entry));
  await writeFile(edited, files[entry]);
  const starting = start(edited);
  const remove = (): Promise<void> => rm(folder, { recursive: true });
  void starting.then(({ exited }) => exited).then(remove, remove);
  return starting;
}
