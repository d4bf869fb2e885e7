import { execFile } from 'node:child_process';
import { quickStart } from '../../src/runtime/node/quick-start.ts';

/** Runs a program to its end. A failure is a result, not an exception. */
export function runCommand(file, args, { env, input = '', ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      file,
      args,
      { timeout: 80_000, maxBuffer: 2 ** 26, env: { ...process.env, NO_COLOR: '1', ...env }, ...options },
      (error, stdout, stderr) => resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

export function runNode(args, options) {
  return runCommand(process.execPath, [...quickStart().execArgv, ...args], options);
}
