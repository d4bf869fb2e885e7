import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { localhostHostValidation } from '@modelcontextprotocol/sdk/server/middleware/hostHeaderValidation.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express from 'express';
import { registerTools } from '../../tool/tools.ts';

function createServer(): McpServer {
  const server = new McpServer({ name: 'github-repo-stats', version: '1.0.0' });
  registerTools(server);
  return server;
}

const app = express();
// Without these two checks, a web page that you open could call this server.
app.use(localhostHostValidation());
app.use((req, res, next) => (req.get('origin') ? res.status(403).send('Invalid Origin') : next()));

app.post('/mcp', async (req, res) => {
  // A new McpServer and a new transport for each request, and no session id.
  const server = createServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(req, res, req.body);
});

// #region refuse
// 405 is how a server says that it offers no stream. Any other refusal is an error to the client.
app.all('/mcp', (_req, res) => res.set('Allow', 'POST').sendStatus(405));
// #endregion

const port = Number(process.env.PORT || 3000);
app.listen(port, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${port}/mcp`);
});
