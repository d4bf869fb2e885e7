import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { runCommand, runNode } from '../support/run-command.ts';
import { connectHttp, QUICK_SAMPLE } from '../../src/engine/client/connect.ts';
import { endpointOf } from '../../src/engine/connection.ts';
import { listenOnLoopback } from '../../src/runtime/node/sockets.ts';

const argsOf = (script, ...args) => [...manifest.scripts[script].split(' ').slice(1), ...args];
const runScript = (...command) => runNode(argsOf(...command));

async function startScript(ready, ...command) {
  const child = spawn(process.execPath, argsOf(...command), { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill());
  const script = { child, output: '' };
  child.stdout.on('data', (chunk) => (script.output += chunk));
  await expect.poll(() => script.output, { timeout: 60_000 }).toContain(ready);
  return script;
}

async function expectCleanInterrupt(child, instances) {
  const { stdout } = await runCommand('pgrep', ['-P', String(child.pid)]);
  const pids = stdout.trim().split('\n').map(Number);
  expect(pids).toHaveLength(instances);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
}

test.each([
  ['demo:lb:dual-endpoint', 6, 9],
  ['demo:lb:sessions', 6, 9],
  ['demo:lb:streamable', 0, 0],
])('%s --json prints only the two measures', async (script, posts, runs) => {
  const { code, stdout } = await runScript(script, '--calls', '9', '--json');
  expect(JSON.parse(stdout)).toEqual({
    posts: { total: 9, failed: posts },
    runs: { total: 9, failed: runs },
  });
  expect(code).toBe(0);
});

test('without --json it shows where each request went', async () => {
  const { stdout } = await runScript('demo:lb:dual-endpoint', '--calls', '2', '--instances', '2');
  expect(stdout).toMatch(/tools\/call +→ B {2}404.*\n.*tools\/call +→ A {2}202/);
  expect(stdout).toMatch(/POSTs, once connected +1 of 2 failed/);
});

test('a wrong knob is named on stderr', async () => {
  expect(await runScript('demo:lb:sessions', '--policy', 'sticky', '--json')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('policy must be one of'),
  });
});

test('Ctrl-C during a measurement leaves no process', async () => {
  const { child } = await startScript('tools/call', 'demo:lb:dual-endpoint', '--calls', '100000');
  await expectCleanInterrupt(child, 3);
});

test('demo:lb serves real clients over sockets until Ctrl-C', async () => {
  const script = await startScript('Ctrl-C', 'demo:lb', '--port', '0', '--instances', '2', '--sample');
  const [sse, stateless, sessions, modern] = script.output.match(/http:\S+/g);
  await expect(connectHttp('http-sse', sse, fetch)).rejects.toThrow('Session not found');
  await expect(connectHttp('streamable-http', sessions, fetch)).rejects.toThrow('Session not found');
  for (const client of [
    await connectHttp('streamable-http', stateless, fetch),
    await connectHttp('modern', modern, fetch),
  ]) {
    expect(await client.call(QUICK_SAMPLE)).toHaveProperty('stats.stars');
    await client.close();
  }
  await expectCleanInterrupt(script.child, 8);
});

test('demo:lb says so when its port is taken', async () => {
  const holder = await listenOnLoopback(endpointOf(async () => new Response()));
  onTestFinished(() => holder.close());
  const { code, stderr } = await runScript('demo:lb', '--port', String(holder.port), '--sample');
  expect(stderr).toMatch(/Port \d+ is already in use/);
  expect(code).toBe(1);
});
