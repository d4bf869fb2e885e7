// Puts a project in the page's WebContainer, with the real packages that the instant runtime has stand-ins for.
import type { StartOptions } from '../../engine/runtime.ts';
import { within } from '../../engine/wait.ts';
import { attach, mountFiles, type Container } from '../webcontainer/container.ts';
import type { Gateway } from '../webcontainer/gateway/client.ts';
import { booted } from '../webcontainer/runtime.ts';
import { CONTAINER_FOLDER, FOLDER, IMPORTER, type Linked } from './manifest.ts';

const MOUNT_LIMIT_MS = 30_000;
const INSTALL_LIMIT_MS = 300_000;
const QUOTED_CHARACTERS = 400;
const COMMAND: [string, ...string[]] = ['npm', 'install', '--no-audit', '--no-fund', '--no-package-lock'];

/** The package.json that was installed last. */
let installed: string | undefined;

async function runNpm(container: Container, signal?: AbortSignal): Promise<void> {
  let output = '';
  const npm = await attach(
    container,
    [...COMMAND, '--no-progress', '--no-color'],
    { cwd: CONTAINER_FOLDER },
    (text) => void (output += text),
  );
  const code = await within(INSTALL_LIMIT_MS, 'npm install', npm.exit, signal).catch((error: unknown) => {
    npm.kill();
    throw error;
  });
  if (code !== 0)
    throw new Error(`npm install failed: ${output.replace(/\s+/g, ' ').slice(0, QUOTED_CHARACTERS)}`);
}

export async function install(
  { lacking }: Linked,
  files: Record<string, string>,
  options: StartOptions,
): Promise<Gateway> {
  const { container, gateway } = await booted(options);
  const root = `${CONTAINER_FOLDER}/${FOLDER}`;
  const manifest = JSON.stringify({ private: true, dependencies: lacking });
  const mounting = container.fs.rm(root, { recursive: true, force: true }).then(() =>
    mountFiles(container, {
      ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`${root}/${path}`, text])),
      [`${CONTAINER_FOLDER}/package.json`]: manifest,
      [`${CONTAINER_FOLDER}/${IMPORTER}`]: 'module.exports = (name) => import(name);',
    }),
  );
  await within(MOUNT_LIMIT_MS, 'the project to mount', mounting, options.signal);
  const names = Object.keys(lacking);
  if (names.length > 0 && manifest !== installed) {
    options.onStage?.(`Installing ${names.join(', ')}`);
    installed = undefined;
    await runNpm(container, options.signal);
    installed = manifest;
  }
  return gateway;
}
