// Lets a check make time pass inside a program, so that a verdict neither waits nor depends on the machine's speed.
import type { Fetch } from '../engine/connection.ts';
import type { Program } from '../engine/runtime.ts';
import { withPrelude } from './prelude.ts';

/** Keeps asking CLOCK_URL how far to jump, and runs the timers that a jump makes due. */
const CLOCK = `const { setTimeout: set, clearTimeout: clear } = globalThis;
const { now } = Date;
const timers = new Map();
let skipped = 0;
Date.now = () => now() + skipped;
globalThis.clearTimeout = (timer) => { timers.delete(timer); clear(timer); };
globalThis.setTimeout = (callback, ms = 0, ...values) => {
  const run = () => { timers.delete(timer); callback(...values); };
  const timer = set(run, ms);
  timers.set(timer, { due: Date.now() + ms, run });
  return timer;
};
AbortSignal.timeout = (ms) => {
  const limit = new AbortController();
  setTimeout(() => limit.abort(new DOMException('The operation timed out.', 'TimeoutError')), ms).unref();
  return limit.signal;
};
async function poll() {
  const jump = await (await fetch(process.env.CLOCK_URL)).json();
  skipped += jump;
  for (const [timer, { due, run }] of timers) if (jump && due <= Date.now()) { clear(timer); run(); }
  set(poll, 50).unref();
}
set(poll).unref();`;

export interface SampleClock {
  /** The same program, on this clock. One clock serves one process. */
  runs(program: Program): Program;
  /** Resolves once the program has jumped `ms` ahead and run its timers. Never settles if it has ended. */
  skip(ms: number): Promise<void>;
}

export function sampleClock(): SampleClock {
  let waiting: { ms: number; resolve(): void } | undefined;
  let sent: typeof waiting;
  const CLOCK_URL: Fetch = async () => {
    sent?.resolve();
    [sent, waiting] = [waiting, undefined];
    return Response.json(sent?.ms ?? 0);
  };
  return {
    runs: (program) =>
      withPrelude({ ...program, services: { ...program.services, CLOCK_URL } }, 'sample-clock.ts', CLOCK),
    skip: (ms) => new Promise((resolve) => (waiting = { ms, resolve })),
  };
}
