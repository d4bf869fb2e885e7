import type { Runtime } from '../../engine/runtime.ts';
import { within } from '../../engine/wait.ts';
import { loadCompiler, prepareLaunch } from '../prebuilt/launch.ts';
import type { Launch } from '../prebuilt/manifest.ts';
import { extrasFor } from './extras-for.ts';
import { spawnWorker, type SandboxWorker } from './frame.ts';
import { runInWorker } from './process.ts';

const SPAWN_LIMIT_MS = 180_000;
const SPARE_IDLE_MS = 120_000;

/** A worker that has evaluated the libraries and none of the reader's code. There is at most one. */
let spare: Promise<SandboxWorker> | undefined;
let spareExpiry: ReturnType<typeof setTimeout> | undefined;
let running = 0;

const librariesSent = new WeakMap<SandboxWorker, string[]>();

/** A worker keeps the libraries that it has been sent, and each message would copy their text again. */
function withNewLibraries(worker: SandboxWorker, launch: Launch): Launch {
  const sent = librariesSent.get(worker) ?? [];
  const fresh = Object.entries(launch.libraries).filter(([name]) => !sent.includes(name));
  librariesSent.set(worker, [...sent, ...fresh.map(([name]) => name)]);
  return { ...launch, libraries: Object.fromEntries(fresh) };
}

function takeWorker(): Promise<SandboxWorker> {
  const taken = spare;
  spare = undefined;
  clearTimeout(spareExpiry);
  return taken?.catch(spawnWorker) ?? spawnWorker();
}

function discard(worker: Promise<SandboxWorker>): void {
  worker.then((unused) => unused.terminate()).catch(() => {});
}

/** The worker is asked for first, since it takes the longest to come. */
async function keepSpare(launchOf: () => Launch | Promise<Launch>): Promise<void> {
  spare = takeWorker();
  spareExpiry = setTimeout(() => discard(takeWorker()), SPARE_IDLE_MS);
  const [worker, launch] = await Promise.all([spare, launchOf()]);
  worker.mailbox.post({ type: 'prepare', launch: withNewLibraries(worker, launch) });
}

export async function warmUp(entry: string, { editing = false } = {}): Promise<void> {
  await Promise.all([keepSpare(() => prepareLaunch({ entry }, { editing })), editing && loadCompiler()]);
}

/** Runs each program in a Web Worker of its own, on the real libraries and a stand-in for Node. */
export const workerRuntime: Runtime = {
  name: 'worker',
  async start(program, options = {}) {
    options.signal?.throwIfAborted();
    const spawning = takeWorker();
    const launching = prepareLaunch(program, options);
    const [worker, launch, extras] = await Promise.all([
      within(SPAWN_LIMIT_MS, 'a worker', spawning, options.signal),
      launching,
      within(SPAWN_LIMIT_MS, 'the program to download', launching.then(extrasFor), options.signal),
    ]).catch((error: unknown) => {
      discard(spawning);
      throw error;
    });
    const process = runInWorker(worker, withNewLibraries(worker, launch), extras, program, options);
    running++;
    // Not before: warming up would take the processor from the run that the reader is watching.
    process.exited.then(() => (--running === 0 ? keepSpare(() => launch) : undefined)).catch(() => {});
    return process;
  },
};
