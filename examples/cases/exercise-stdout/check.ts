import { closeWith, connectStdio } from '../../../src/engine/client/connect.ts';
import { ensureTrueResult, PATIENCE_MS } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { freshGitHub } from '../../../src/cases/fresh-github.ts';
import { untilOutput } from '../../../src/engine/output.ts';
import { ProgramError } from '../../../src/engine/runtime.ts';
import type { Instance } from '../../../src/engine/scenario.ts';
import { within } from '../../../src/engine/wait.ts';

const ONLY_MESSAGES = 'Every line on stdout is a JSON-RPC message';

function isMessage(line: string): boolean {
  try {
    const message = JSON.parse(line) as Record<string, unknown>;
    return message.jsonrpc === '2.0' && ['method', 'result', 'error'].some((key) => key in message);
  } catch {
    return false;
  }
}

function quote(line = ''): string {
  return `“${line.length > 70 ? `${line.slice(0, 70)}…` : line}”`;
}

/** A client would wait out its whole timeout for a reply that it could not parse. */
async function replyIsLost(server: Instance): Promise<never> {
  const [line] = await untilOutput(server, 'stdout', /^[^{\n].*"jsonrpc".*$/m, 'a reply');
  throw new Error(`A reply was lost, because other text shares its line: ${quote(line)}`);
}

export default {
  title: 'Clean up stdout',
  beforeFails: { requirement: ONLY_MESSAGES, symptom: 'Ready on stdio' },
  async run(bench) {
    const github = freshGitHub();
    const repository = github.invent();
    const server = await bench.start('Server', { ...bench.subject, services: github.services });
    let crash: ProgramError | undefined;
    void server.exited.then((exit) => exit.failure && (crash = new ProgramError(exit)));

    await bench.require('A client calls the tool and gets its result', async () => {
      async function call(): Promise<void> {
        const client = await closeWith(bench, connectStdio(server, { signal: bench.signal }));
        await ensureTrueResult(client, repository, { timeoutMs: PATIENCE_MS });
      }
      await Promise.race([call(), replyIsLost(server)]);
    });
    if (crash) throw crash;

    // Only when the server has ended is all of its output known to have arrived.
    server.endInput();
    await within(PATIENCE_MS, 'the server to end', server.exited).catch(() => server.kill());
    const { stdout, stderr } = server.output;
    const lines = stdout.replace(/\n$/, '').split('\n');

    await bench.require(ONLY_MESSAGES, () => {
      ensure(stdout !== '', 'The server wrote no message at all.');
      const stray = lines.filter((line) => !isMessage(line));
      ensure(stray.length === 0, `These are not: ${stray.slice(0, 3).map(quote).join(', ')}`);
    });

    await bench.require('The log still has all three messages', () => {
      // MCP's own logging notification is a log too.
      const log = stderr + lines.filter((line) => line.includes('"notifications/message"')).join();
      const { fullName } = repository;
      const timeless = log.replace(/ in [\d.]+ ms/g, ' in … ms');
      for (const message of [
        'Ready on stdio',
        `Looking up ${fullName}`,
        `Finished ${fullName} in … ms`,
      ])
        ensure(timeless.includes(message), `Nothing on stderr says ${quote(message)}.`);
    });
  },
} satisfies Check;
