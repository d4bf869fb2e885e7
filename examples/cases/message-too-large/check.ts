import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { connectAtUsualUrl, MCP_URL } from '../../../src/cases/ensure-call.ts';
import { freshGitHub } from '../../../src/cases/fresh-github.ts';
import { requireOwnResults } from '../../../src/cases/steps.ts';
import { ensure, type Check } from '../../harness/case.ts';

const LENGTH = 103_000;
const TAKES_TEXT = 'A tool can be sent 103 kB of text';

export default {
  title: 'express.json() refuses a body over 100 kB',
  beforeFails: { requirement: TAKES_TEXT, symptom: 'Payload Too Large' },
  async run(bench) {
    const github = freshGitHub();
    const server = await bench.serveSubject('Server', { services: github.services });

    await bench.require(TAKES_TEXT, async () => {
      const { sdk } = await connectAtUsualUrl(bench, 'streamable-http', bench.fetchTo(server));
      const text = 'text '.repeat(LENGTH / 5);
      const { content } = await (sdk as Client).callTool({
        name: 'measure_text',
        arguments: { text },
      });
      const answer = JSON.stringify(content);
      ensure(
        answer.includes(`${LENGTH} characters`),
        `The tool did not get the whole text: ${answer}`,
      );
    });

    await requireOwnResults(bench, github, (from) =>
      connectAtUsualUrl(bench, 'streamable-http', bench.fetchTo(server, { from })),
    );
    // Last, because Express logs this refusal late, and a later failure would be blamed on it.
    await bench.require('A body of 5 MB still gets 413', async () => {
      // Left out of the traffic, which would otherwise have to hold it.
      const connection = server.connect();
      bench.defer(() => connection.close());
      const { status } = await connection.fetch(MCP_URL, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
        },
        body: '{}'.padEnd(5e6),
      });
      ensure(status === 413, `The server read all 5 MB, and answered ${status}.`);
    });
  },
} satisfies Check;
