// What every command does about its output: a write that fails is never success, and no error repeats a key.
import type { Command } from 'commander';
import { withoutSecrets } from '../checker/secrets.ts';
import { printable } from './printable.ts';

/** The exit code of a command that could not do its job. Code 1 is kept for what a command finds. */
export const FAILED = 2;

/** Resolves with the error if the text could not be written. */
export function print(text: string): Promise<Error | null | undefined> {
  return new Promise((resolve) => process.stdout.write(`${text}\n`, resolve));
}

export function complain(message: string): void {
  console.error(`error: ${printable(withoutSecrets(message))}`);
}

/** Commander quotes the arguments that it refuses, and a mistyped `--header` leaves a token among them. */
function withoutValues(message: string): string {
  return withoutSecrets(message)
    .replace(/unknown option '(--[a-z-]{1,20}(?=[=' ])|-\w)?.*'/s, (_, name?: string) =>
      name ? `unknown option '${name}'` : 'unknown option',
    )
    .replace(/(but got \d+):[^]*/, '$1. Put quotes round a value that has spaces.\n')
    .replace(/ argument '[^]*' is invalid/, ' is invalid');
}

export function guardOutput(program: Command): void {
  for (const command of [program, ...program.commands])
    command.configureOutput({ outputError: (message, write) => write(withoutValues(message)) });
  // After a hang-up there is no terminal to write to, and sessions still have to be ended.
  process.stderr.on('error', () => {});
  process.stdout.on('error', () => {});
  process.stdout.once('error', ({ code, message }: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave before the end.
    if (code === 'EPIPE') return;
    complain(`The output could not be written. ${message}`);
    process.on('exit', () => (process.exitCode = FAILED));
  });
}
