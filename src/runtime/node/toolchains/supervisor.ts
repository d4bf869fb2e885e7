// Stands between `startChild` and a Python or Go program, and reports the program's port and its last words.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { report, supervised } from '../supervised.ts';

export interface Launch {
  command: string[];
}

/** As uvicorn says it, and as the examples do. */
const ADDRESS = /(?:running|Listening) on http:\/\/127\.0\.0\.1:([1-9]\d*)/;
/** However this process ends, descriptor 3 closes, and the program is killed with any workers that it has. */
const WATCHDOG = '(trap "" TERM; read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';
const POLL_MS = 25;

async function reportOnceOpen(port: number): Promise<void> {
  const socket = connect(port, '127.0.0.1');
  try {
    await once(socket, 'connect');
    report({ port });
  } catch {
    // With several workers, uvicorn names its port before any of them listens.
    void sleep(POLL_MS, port, { ref: false }).then(reportOnceOpen);
  }
  socket.destroy();
}

const { command } = await supervised<Launch>();
const program = spawn('sh', ['-c', WATCHDOG, 'sh', ...command], {
  detached: true,
  stdio: ['inherit', 'pipe', 'pipe', 'pipe'],
}) as ChildProcessWithoutNullStreams;
process.on('SIGTERM', () => program.kill('SIGTERM'));
program.on('exit', () => program.stdio[3]!.destroy());

let lastError = '';
for (const stream of ['stdout', 'stderr'] as const) {
  program[stream].pipe(process[stream]);
  createInterface(program[stream]).on('line', (line) => {
    // Python draws a frame around the errors of an ExceptionGroup.
    if (stream === 'stderr' && /\w/.test(line)) lastError = line.replace(/^[ |]+/, '').trim();
    const port = ADDRESS.exec(line)?.[1];
    if (port) void reportOnceOpen(Number(port));
  });
}

const [code, signal] = (await once(program, 'close')) as [number | null, NodeJS.Signals];
if (code === null) process.removeAllListeners('SIGTERM').kill(process.pid, signal);
else if (code !== 0 && lastError) report({ failure: { message: lastError } });
process.exitCode = code ?? 1;
