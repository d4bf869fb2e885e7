import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const TIMEOUT_MS = 60_000;

const url = new URL(`${process.env.SERVER_URL || 'http://127.0.0.1:3002'}/mcp`);
const client = new Client({ name: 'patient-client', version: '1.0.0' });
await client.connect(new StreamableHTTPClientTransport(url));

const call = { name: 'github_repo_stats', arguments: { owner: '_sample', repo: 'glacier' } };
const result = await client.callTool(call, undefined, {
  timeout: TIMEOUT_MS,
  // Without a callback the client asks for no progress, and the server sends none.
  onprogress: ({ message }) => console.log(message),
});
console.log(JSON.stringify(result.content));
await client.close();
