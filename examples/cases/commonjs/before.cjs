const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const {
  localhostHostValidation,
} = require('@modelcontextprotocol/sdk/server/middleware/hostHeaderValidation.js');
const { SSEServerTransport } = require('@modelcontextprotocol/sdk/server/sse.js');
const express = require('express');
const { registerTools } = require('../../tool/tools.ts');

const server = new McpServer({ name: 'my-server', version: '1.0.0' });
registerTools(server);

const app = express();
// Without these two checks, a web page that you open could call this server.
app.use(localhostHostValidation());
app.use((req, res, next) => (req.get('origin') ? res.status(403).send('Invalid Origin') : next()));

const transports = new Map();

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
