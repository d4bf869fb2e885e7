// A parent and its child in the container talk through a folder. WebContainer may call no signal handler, and an
// IPC channel there may keep a finished child alive. Files and timers do not depend on either.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Spawn } from '../../node/start-child.ts';
import { watchProgram, type Report } from '../../node/supervised.ts';

const VARIABLE = 'LAB_MAILBOX';
const POLL_MS = 15;

/** `reports` has a line of JSON for each. `stop` is a SIGTERM, and `terminated` says that it had no handler. */
const filesIn = (folder: string): Record<'launch' | 'reports' | 'stop' | 'terminated', string> => ({
  launch: path.join(folder, 'launch'),
  reports: path.join(folder, 'reports'),
  stop: path.join(folder, 'stop'),
  terminated: path.join(folder, 'terminated'),
});

/** Starts a script that calls `openMailbox()`. */
export const spawnWithMailbox: Spawn = ({ script, launch, cwd, execArgv = [], env }, onReport) => {
  const folder = mkdtempSync(path.resolve(cwd, '.process-'));
  const files = filesIn(folder);
  writeFileSync(files.launch, JSON.stringify(launch));
  writeFileSync(files.reports, '');
  const child = spawn(process.execPath, [...execArgv, script], { cwd, env: { ...env, [VARIABLE]: folder } });

  let heard = 0;
  function readReports(): void {
    const lines = readFileSync(files.reports, 'utf8').split('\n').slice(heard, -1);
    heard += lines.length;
    for (const line of lines) onReport(JSON.parse(line) as Report);
  }
  let polling: NodeJS.Timeout | undefined = setInterval(readReports, POLL_MS);

  return {
    child,
    closed: new Promise((resolve) =>
      child.once('close', (code) => {
        clearInterval(polling);
        polling = undefined;
        readReports();
        resolve(child.killed || existsSync(files.terminated) ? null : code);
        rmSync(folder, { recursive: true, force: true });
      }),
    ),
    kill(how) {
      if (how === 'SIGKILL') child.kill(how);
      else if (polling) writeFileSync(files.stop, '');
    },
  };
};

/** The child's side. Undefined in a process that was started some other way. */
export function openMailbox<Launch>(): { launch: Launch; report(report: Report): void } | undefined {
  const folder = process.env[VARIABLE];
  if (!folder) return undefined;
  delete process.env[VARIABLE];
  const files = filesIn(folder);
  const report = (message: Report): void => appendFileSync(files.reports, `${JSON.stringify(message)}\n`);
  watchProgram(report);

  const parent = process.ppid;
  setInterval(() => {
    if (process.ppid !== parent) process.exit(1);
    if (!existsSync(files.stop)) return;
    rmSync(files.stop);
    if (process.emit('SIGTERM', 'SIGTERM')) return;
    // As the signal would, with no handler.
    writeFileSync(files.terminated, '');
    process.removeAllListeners('exit').exit();
  }, POLL_MS).unref();

  return { launch: JSON.parse(readFileSync(files.launch, 'utf8')) as Launch, report };
}
