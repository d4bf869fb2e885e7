// The child's side of `startChild`. It runs before the program, which so needs no knowledge of the harness.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { failureOf } from '../failure.ts';
import type { Failure } from '../../engine/runtime.ts';

export interface Report {
  port?: number;
  failure?: Failure;
}

export function report(message: Report): void {
  process.send?.(message);
}

/** Reports this process's port, and any crash. */
export function watchProgram(onReport: (report: Report) => void): void {
  // Any port becomes a free one on loopback, so that many instances of one program can run at once.
  const listen = http.Server.prototype.listen;
  http.Server.prototype.listen = function (this: http.Server, ...args: unknown[]): http.Server {
    this.once('listening', () => onReport({ port: (this.address() as AddressInfo).port }));
    const callback = args.find((argument) => typeof argument === 'function') as (() => void) | undefined;
    return listen.call(this, { port: 0, host: '127.0.0.1' }, callback);
  };
  process.on('uncaughtExceptionMonitor', (error) => onReport({ failure: failureOf(error) }));
}

/** For a forked child: reports to its parent, and resolves with what the parent wants run. */
export async function supervised<Launch>(): Promise<Launch> {
  watchProgram(report);
  // A parent that was killed cannot clean up, so the child notices for itself.
  process.on('disconnect', () => process.exit(1));

  const [launch] = (await once(process, 'message')) as [Launch];
  // From here on, only the program keeps the process alive.
  process.channel?.unref();
  return launch;
}
