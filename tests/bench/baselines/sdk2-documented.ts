// SDK 2's documented Express pattern around our tool: the schemas are written inside the factory.
import { createMcpExpressApp } from '@modelcontextprotocol/express';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { logRequest } from '../../../examples/servers/lib/app.ts';
import { repoStats, TOOL_NAME } from '../../../examples/tool/repo-stats.ts';
import { createToolConfig } from './fresh-schemas.ts';

const handle = toNodeHandler(
  createMcpHandler(() => {
    const server = new McpServer({ name: 'baseline', version: '1.0.0' });
    server.registerTool(TOOL_NAME, createToolConfig(), (input, { mcpReq }) =>
      repoStats(input, { signal: mcpReq.signal, notify: mcpReq.notify }),
    );
    return server;
  }),
);
const app = createMcpExpressApp();
// Not part of the pattern. Our servers write this log, so both sides pay for it.
app.use(logRequest);
app.all('/mcp', (req, res) => handle(req, res, req.body));
const listener = app.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${listener.address().port}/mcp`),
);
