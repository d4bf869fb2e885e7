// SDK 1's documented stateless pattern around our tool: the server, its validator and its schemas are made for each request.
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { logRequest } from '../../../examples/servers/lib/app.ts';
import { repoStats, TOOL_NAME } from '../../../examples/tool/repo-stats.ts';
import { createToolConfig } from './fresh-schemas.ts';

const app = createMcpExpressApp();
// Not part of the pattern. Our servers write this log, so both sides pay for it.
app.use(logRequest);
app.post('/mcp', async (req, res) => {
  const server = new McpServer({ name: 'baseline', version: '1.0.0' });
  server.registerTool(TOOL_NAME, createToolConfig(), (input, { signal, sendNotification }) =>
    repoStats(input, { signal, notify: sendNotification }),
  );
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  res.on('close', () => server.close());
  await server.connect(transport);
  await transport.handleRequest(req, res, req.body);
});
const listener = app.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${listener.address().port}/mcp`),
);
