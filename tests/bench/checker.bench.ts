import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { answerAsCensus, censusUrls, serve } from '../doubles/fake-mcp.ts';
import { runCommand } from '../support/run-command.ts';
import { spawnServer } from '../support/spawn-server.ts';
import { medians, millisecondsOf, type Benchmark } from './measure.ts';

const CLI = 'lib/cli/main.js';
const CONFORMANCE = new URL(
  'dist/index.js',
  import.meta.resolve('@modelcontextprotocol/conformance/package.json'),
).pathname;
const WINDOW_MS = 8000;
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export async function node(args, expected) {
  const { stdout, stderr } = await runCommand(process.execPath, args, { timeout: 600_000 });
  if (!stdout.includes(expected))
    throw new Error(`${args.join(' ')} went wrong:\n${stdout.slice(0, 2000)}${stderr}`);
  return stderr;
}

export async function surveyCensus(endpoints, hosts) {
  const servers = await Promise.all(Array.from({ length: hosts }, () => serve(answerAsCensus)));
  await using folder = await mkdtempDisposable(`${tmpdir()}/survey-`);
  const list = `${folder.path}/endpoints.txt`;
  await writeFile(list, censusUrls(servers, endpoints).join('\n'));
  const args = ['--import', REPORT_MEMORY, CLI, 'survey', list, '--only', 'get-stream', '--json'];
  try {
    let kilobytes;
    const ms = await millisecondsOf(
      async () => (kilobytes = await node(args, `"open": ${endpoints * 0.04},`)),
    );
    return { ms, megabytes: Number(kilobytes) / 1024 };
  } finally {
    for (const server of servers) server.close();
  }
}

const benchmark: Benchmark = async () => {
  await node(['src/build/bundle-cli.ts'], '');
  await using server = await spawnServer(['examples/servers/dual-era.ts']);
  const scenario = ['--scenario', 'server-stateless', '--spec-version', '2026-07-28'];
  const [ours, theirs] = await medians(
    3,
    () => millisecondsOf(() => node([CLI, 'check', server.url], 'Found no errors')),
    () => millisecondsOf(() => node([CONFORMANCE, 'server', '--url', server.url, ...scenario], 'Passed')),
  );
  const { ms: small } = await surveyCensus(300, 1);
  return [
    {
      name: 'A full check of dual-era.ts',
      unit: 'ms',
      ours,
      against: { name: 'the conformance suite’s server-stateless', value: theirs },
      target: { on: 'ratio', atMost: 0.5 },
    },
    {
      name: 'survey --only get-stream, 300 endpoints on one host, one run',
      unit: 'ms',
      ours: small,
      against: { name: 'one window', value: WINDOW_MS },
      target: { on: 'ratio', atMost: 1.5 },
    },
  ];
};

export default benchmark;
