import {
  Client,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';

// The body of a 2026-07-28 server's refusal. Such a server has no HTTP+SSE to fall back to.
const MODERN_ERROR = /"code"\s*:\s*(-3202[012]|-32601)\b/;

/** A 401, a 500 or a timeout says nothing about the transport, and must reach the user. */
function mayBeHttpSse(error: unknown): boolean {
  if (!(error instanceof SdkHttpError)) return false;
  return [400, 404, 405].includes(error.status) && !MODERN_ERROR.test(String(error.data.text));
}

async function connect(url: URL): Promise<Client> {
  try {
    // 'auto' tries 2026-07-28, and then `initialize`.
    const client = new Client(
      { name: 'my-client', version: '1.0.0' },
      { versionNegotiation: { mode: 'auto' } },
    );
    await client.connect(new StreamableHTTPClientTransport(url));
    return client;
  } catch (error) {
    if (!mayBeHttpSse(error)) throw error;
  }
  const client = new Client({ name: 'my-client', version: '1.0.0' });
  // The SDK's own timeout does not cover the wait for the `endpoint` event.
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`${url.host} sent no endpoint event.`)), 10_000);
  });
  try {
    await Promise.race([client.connect(new SSEClientTransport(url)), limit]);
    return client;
  } catch (error) {
    await client.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

const url = new URL(process.env.MCP_URL || 'http://localhost:3000/mcp');
const client = await connect(url);
const call = { name: 'github_repo_stats', arguments: { owner: '_sample', repo: 'lighthouse' } };
const result = await client.callTool(call);
console.log(result.structuredContent ?? result.content);
await client.close();
