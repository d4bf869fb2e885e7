// sdk-1.13 is @modelcontextprotocol/sdk 1.13.2, installed under another name.
import { Server } from 'sdk-1.13/server/index.js';
import { SSEServerTransport } from 'sdk-1.13/server/sse.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from 'sdk-1.13/types.js';
import express from 'express';
import * as z from 'zod';
import { repoStats, TOOL_NAME, toolConfig } from '../../tool/repo-stats.ts';

const { description } = toolConfig;
const tools = [
  { name: TOOL_NAME, description, inputSchema: z.toJSONSchema(toolConfig.inputSchema) },
];

const server = new Server({ name: 'my-server', version: '1.0.0' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
server.setRequestHandler(
  CallToolRequestSchema,
  ({ params }, { signal, sendNotification: notify }) => {
    if (params.name !== TOOL_NAME) throw new McpError(ErrorCode.InvalidParams, 'Unknown tool');
    return repoStats(toolConfig.inputSchema.parse(params.arguments), { signal, notify });
  },
);

const app = express();
// Without these two checks, a web page that you open could call this server.
app.use((req, res, next) =>
  ['localhost', '127.0.0.1'].includes(req.hostname) ? next() : res.status(403).send('Invalid Host'),
);
app.use((req, res, next) => (req.get('origin') ? res.status(403).send('Invalid Origin') : next()));

const transports = new Map<string, SSEServerTransport>();

// Express would hand HEAD to the GET route, which never ends its response.
app.head('/sse', (_req, res) => res.set('Allow', 'GET').sendStatus(405));

app.get('/sse', async (_req, res) => {
  const transport = new SSEServerTransport('/message', res.set('X-Accel-Buffering', 'no'));
  transports.set(transport.sessionId, transport);
  res.on('close', () => transports.delete(transport.sessionId));
  await server.connect(transport);
});

app.post('/message', async (req, res) => {
  const transport = transports.get(String(req.query.sessionId));
  if (!transport) return res.status(404).send('Session not found');
  await transport.handlePostMessage(req, res, req.body);
});

const port = Number(process.env.PORT || 3000);
app.listen(port, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${port}/sse`);
});
