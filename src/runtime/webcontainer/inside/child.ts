// What each program in the container starts with. It needs no node_modules, type stripping or module hooks.
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { Loader } from '../../prebuilt/loader.ts';
import { PREBUILT, type MountedLaunch } from '../gateway/protocol.ts';
import { openMailbox } from './mailbox.ts';
import './recent-apis.ts';

const BUSY_LIMIT_MS = 5000;

const require = createRequire(import.meta.url);
const { launch, report } = openMailbox<MountedLaunch>()!;
let busySince: number | undefined;

/** A timer cannot fire while a loop holds the thread, and that is how one is known to be endless. */
function onLoop(file: string, line: number): void {
  if (busySince === undefined) {
    busySince = Date.now();
    setTimeout(() => (busySince = undefined)).unref();
  } else if (Date.now() - busySince > BUSY_LIMIT_MS) {
    const message = `The program was stopped after ${BUSY_LIMIT_MS / 1000} s without a pause. Is there an endless loop?`;
    report({ failure: { message, file, line } });
    process.exit(1);
  }
}

const libraries = launch.libraries.map(
  (name) => [name, readFileSync(`${PREBUILT.libraries}/${name}`, 'utf8')] as const,
);
const loader = new Loader({
  builtin: (name) => (isBuiltin(`node:${name}`) ? require(`node:${name}`) : undefined),
  onLoop,
});
await loader.run({ ...launch, libraries: Object.fromEntries(libraries) });
