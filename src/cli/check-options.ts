// What `check`, `survey` and `rehearse` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { messageOf } from '../engine/wait.ts';
import { complain, FAILED } from './output.ts';

export const INTERRUPTED = 130;
const LONGEST_WAIT_SECONDS = 600;

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= LONGEST_WAIT_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Expected seconds, above 0 and at most ${LONGEST_WAIT_SECONDS}.`);
}

export function secondsOption(flags: string, description: string, fallback: number): Option {
  return new Option(flags, description).default(fallback).argParser(parseSeconds);
}

export interface Waits {
  window: number;
  timeout: number;
}

/** Adds the time limits, and keeps exit code 1 for findings: a mistake in the arguments is 2. */
export function withWaits(command: Command): Command {
  return command
    .addOption(secondsOption('--window <seconds>', 'how long to watch the bare GET', 8))
    .addOption(secondsOption('--timeout <seconds>', 'the limit for each request', 10))
    .exitOverride(({ exitCode }) => process.exit(exitCode && FAILED));
}

/** The first Ctrl-C, or a hang-up, aborts the signal, so that sessions get deleted. The second ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    let firstAt = Infinity;
    process.on(name, () => {
      // npm passes on a signal that the terminal has already sent, so one key press can arrive twice.
      if (performance.now() - firstAt > 500) process.exit(INTERRUPTED);
      firstAt = Math.min(firstAt, performance.now());
      controller.abort(new Error('Interrupted.'));
    });
  }
  return controller.signal;
}

/** Runs a command's action, and exits with the code that it resolves with. */
export async function exitWith(action: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const signal = interruption();
  try {
    process.exitCode = await action(signal);
  } catch (error) {
    complain(messageOf(error));
    process.exitCode = signal.aborted ? INTERRUPTED : FAILED;
  }
}
