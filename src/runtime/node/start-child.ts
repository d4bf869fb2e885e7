import { fork, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { endpointOf } from '../../engine/connection.ts';
import {
  listeningOrExited,
  type Exit,
  type Failure,
  type Process,
  type Program,
  type StartOptions,
} from '../../engine/runtime.ts';
import { listenOnLoopback, socketEndpoint } from './sockets.ts';
import type { Report } from './supervised.ts';

export interface Child extends Pick<Program, 'env' | 'services'> {
  /** A script that calls `supervised()`, and then runs what that returns. */
  script: string;
  launch: object;
  cwd: string;
  execArgv?: string[];
}

export interface Spawned {
  child: ChildProcessWithoutNullStreams;
  /** Its exit code, once all its output and reports have come. */
  closed: Promise<number | null>;
  kill(how: 'SIGTERM' | 'SIGKILL'): void;
}

/** Starts the script, and gives it its launch. */
export type Spawn = (child: Omit<Child, 'services'>, onReport: (report: Report | null) => void) => Spawned;

const forkSupervised: Spawn = ({ script, launch, cwd, execArgv = [], env }, onReport) => {
  const child = fork(script, {
    cwd,
    execArgv,
    env,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  }) as ChildProcessWithoutNullStreams;
  child.on('message', onReport).send(launch, () => {});
  return {
    child,
    closed: new Promise((resolve) => child.once('close', resolve)),
    kill: (how) => void child.kill(how),
  };
};

/** Starts a child process. It inherits none of this process's settings or secrets. */
export async function startChild(
  { env, services = {}, ...rest }: Child,
  { onOutput, signal }: StartOptions = {},
  spawn = forkSupervised,
): Promise<Process> {
  signal?.throwIfAborted();
  const listeners = await Promise.all(
    Object.entries(services).map(async ([name, fetch]) => ({
      name,
      ...(await listenOnLoopback(endpointOf(fetch))),
    })),
  );
  const urls = Object.fromEntries(listeners.map(({ name, url }) => [name, url]));

  let port: number | undefined;
  let failure: Failure | undefined;
  let onListening: () => void;
  const listens = new Promise<void>((resolve) => (onListening = resolve));
  const { child, closed, kill } = spawn(
    { ...rest, env: { PATH: process.env.PATH ?? '', ...urls, ...env } },
    (report) => {
      failure = report?.failure ?? failure;
      port ??= report?.port;
      if (port !== undefined) onListening();
    },
  );
  // Writing to a process that has ended is not an error of ours; `exited` tells the story.
  child.stdin.on('error', () => {});
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => onOutput?.(stream, text));
  }
  child.on('error', (error) => (failure ??= { message: error.message }));

  const abort = (): void => kill('SIGKILL');
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  const exited = closed.then(async (code): Promise<Exit> => {
    signal?.removeEventListener('abort', abort);
    await Promise.all(listeners.map((listener) => listener.close()));
    return code === 0 || !failure ? { code } : { code, failure };
  });

  return {
    listening: listeningOrExited(listens, exited),
    exited,
    connect(options) {
      // Once the process is gone its port may be somebody else's.
      const refuse = (): Promise<Response> =>
        Promise.reject(new Error('Connection refused: the process is not listening.'));
      if (port === undefined) return endpointOf(refuse).connect(options);
      const connection = socketEndpoint({ port }).connect();
      const running = (): boolean => child.exitCode === null && child.signalCode === null;
      return {
        ...connection,
        ...options,
        fetch: (url, init) => (running() ? connection.fetch(url, init) : refuse()),
      };
    },
    writeInput: (text) => void child.stdin.write(text),
    endInput: () => void child.stdin.end(),
    kill(how = 'SIGKILL') {
      kill(how);
      return exited;
    },
  };
}
