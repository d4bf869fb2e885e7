// Most Node processes of a build or a test live for under a second, so starting is most of what they cost.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../../.cache/compiled', import.meta.url));
/** No collections while the libraries load, and no optimising of the WebAssembly in `fetch`. */
const V8_FLAGS = ['--min-semi-space-size=32', '--liftoff-only'];
/** Node 24 leaves this one class out of a snapshot. */
const SCRIPT = `const { Console } = console;
require('node:v8').startupSnapshot.addDeserializeCallback(() => (console.Console = Console));`;

/** Node's own modules, compiled. Some builds of Node, such as conda-forge's, otherwise compile them at each start. */
function snapshot(): string {
  const inputs = [process.versions, statSync(process.execPath).size, V8_FLAGS, SCRIPT];
  const file = `${FOLDER}/${hash('sha256', JSON.stringify(inputs)).slice(0, 16)}.blob`;
  if (existsSync(file)) return file;
  const [script, draft] = [`${file}.${process.pid}.cjs`, `${file}.${process.pid}`];
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(script, SCRIPT);
  execFileSync(process.execPath, [...V8_FLAGS, '--snapshot-blob', draft, '--build-snapshot', script], {
    env: {},
    timeout: 60_000,
  });
  rmSync(script);
  renameSync(draft, file);
  return file;
}

/** Options for a Node process that halve the time it takes to start, and change nothing that it runs. */
export function quickStart(): { execArgv: string[]; env: Record<string, string> } {
  return {
    execArgv: [...V8_FLAGS, '--snapshot-blob', snapshot()],
    // Set from outside, it also holds the first file, so Node need not load its type stripper.
    env: { NODE_COMPILE_CACHE: FOLDER },
  };
}
