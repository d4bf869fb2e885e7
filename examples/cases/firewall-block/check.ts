import { connectAtUsualUrl, ensureRun, MCP_URL } from '../../../src/cases/ensure-call.ts';
import { freshGitHub } from '../../../src/cases/fresh-github.ts';
import { send } from '../../../src/cases/raw-request.ts';
import { INITIALIZE, requireOwnResults } from '../../../src/cases/steps.ts';
import type { Fetch } from '../../../src/engine/connection.ts';
import { ensure, type Check } from '../../harness/case.ts';

const PYTHON = 'python-httpx/0.28.1';
const LETS_IN = 'A Python client and a Node client can both call the tool';

export default {
  title: 'A bot rule takes MCP clients for bots',
  beforeFails: { requirement: LETS_IN, symptom: 'Sorry, you have been blocked' },
  async run(bench) {
    const github = freshGitHub();
    const server = await bench.serveSubject('Server', { services: github.services });
    const toServer = bench.fetchTo(server);
    const as =
      (agent: string): Fetch =>
      (url, init) => {
        const headers = new Headers(init?.headers);
        headers.set('user-agent', agent);
        return toServer(url, { ...init, headers });
      };
    const isBlocked = async (path: string): Promise<boolean> =>
      (await as(PYTHON)(new URL(path, MCP_URL))).status === 403;

    await bench.require(LETS_IN, async () => {
      for (const agent of [PYTHON, 'node']) await ensureRun(bench, 'streamable-http', as(agent));
    });

    await bench.require(
      'The rule does not block /.well-known/, where a client learns how to sign in',
      async () => {
        const path = '/.well-known/oauth-protected-resource/mcp';
        ensure(!(await isBlocked(path)), `The rule blocks ${path}.`);
      },
    );

    await bench.require('The exception for /mcp does not go by User-Agent', async () => {
      const agent = 'Go-http-client/2.0';
      const { status } = await send(as(agent), { message: INITIALIZE });
      ensure(status === 200, `A client whose User-Agent is ${agent} was answered ${status}.`);
    });
    await bench.require('The rule still guards the rest of the site', async () => {
      for (const path of ['/', '/mcp-admin'])
        ensure(await isBlocked(path), `A bot can reach ${path}.`);
    });

    await requireOwnResults(bench, github, (from) =>
      connectAtUsualUrl(bench, 'streamable-http', bench.fetchTo(server, { from })),
    );
  },
} satisfies Check;
