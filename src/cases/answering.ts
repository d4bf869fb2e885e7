// The SDK 2 client, in whichever era the server speaks, with a user who answers its questions.
import { Client, StreamableHTTPClientTransport, type CallToolResult } from '@modelcontextprotocol/client';
import { ensure, type CheckBench } from '../../examples/harness/case.ts';
import type { Fetch } from '../engine/connection.ts';
import type { Bench } from '../engine/scenario.ts';
import { within } from '../engine/wait.ts';
import { TOOL_NAME as ASK_TOOL_NAME } from '../../examples/tool/ask.ts';
import { QUICK_SAMPLE } from '../engine/client/connect.ts';
import { messageIn } from './client-program.ts';
import { MCP_URL } from './ensure-call.ts';
import { CLIENT_INFO, type RepoClient } from '../engine/client/repo-client.ts';
import type { RepoName, RepoStats } from '../../examples/tool/repo-stats.ts';
import type { FreshGitHub } from './fresh-github.ts';
import { requireOwnResults } from './steps.ts';

/** An answer with no session id leads to no waiting tool, so a longer wait would change nothing. */
const PATIENCE_WHEN_LOST_MS = 500;

export async function connectAnswering(bench: Bench, fetch: Fetch): Promise<Client> {
  const client = new Client(CLIENT_INFO, {
    versionNegotiation: { mode: 'auto' },
    capabilities: { elicitation: { form: {} } },
  });
  client.setRequestHandler('elicitation/create', ({ params }) => {
    bench.emit({ type: 'note', text: `Asked "${params.message}", the user answers "${QUICK_SAMPLE.repo}".` });
    return { action: 'accept', content: { repo: QUICK_SAMPLE.repo } };
  });
  bench.defer(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(MCP_URL), { fetch }));
  return client;
}

/** The structured content of a result. Throws the text of a tool error. */
export function contentOf<Content>({ isError, content, structuredContent }: CallToolResult): Content {
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
  ensure(!isError && structuredContent, `The tool failed: ${text}`);
  return structuredContent as Content;
}

/** Calls the tool that asks a question, and throws unless the answer reaches it. */
export async function ensureAnswerArrives(bench: Bench, fetch: Fetch): Promise<Client> {
  const lost = Promise.withResolvers<never>();
  const client = await connectAnswering(bench, async (url, init) => {
    const response = await fetch(url, init);
    if (!('result' in messageIn(init))) return response;
    if (!response.ok) lost.reject(new Error(`The POST with the user's answer got ${response.status}.`));
    else if (!new Headers(init?.headers).has('mcp-session-id'))
      within(PATIENCE_WHEN_LOST_MS, "the tool's result", call).catch(lost.reject);
    return response;
  });
  const call = client.callTool({ name: ASK_TOOL_NAME, arguments: { owner: QUICK_SAMPLE.owner } });
  const { fullName } = contentOf<{ fullName: string }>(await Promise.race([call, lost.promise]));
  ensure(fullName.endsWith(`/${QUICK_SAMPLE.repo}`), `The tool reported on ${fullName}.`);
  return client;
}

/** `requireOwnResults` for a tool that reports on a repository in its own way. */
export function requireOwnStars(
  bench: CheckBench,
  github: FreshGitHub,
  connect: (from: string) => Promise<Client>,
  starsOf: (client: Client, repository: RepoName) => Promise<RepoName & { stars: number }>,
): Promise<boolean> {
  return requireOwnResults(bench, github, async (from): Promise<RepoClient> => {
    const sdk = await connect(from);
    return {
      sdk,
      async call(repository) {
        const { owner, repo, stars } = await starsOf(sdk, repository);
        return { reply: {}, stats: { fullName: `${owner}/${repo}`, stars } as RepoStats };
      },
      endSession: async () => {},
      close: () => sdk.close(),
    };
  });
}
