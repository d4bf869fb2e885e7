// Written as most HTTP+SSE servers of 2025 are, so it has their fault: it serves one client at a time.
import 'dotenv/config';
import { localhostHostValidation } from '@modelcontextprotocol/sdk/server/middleware/hostHeaderValidation.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import express from 'express';
import { server } from './server.js';

const app = express();
app.use(localhostHostValidation());
app.use((req, res, next) => (req.get('origin') ? res.status(403).send('Invalid Origin') : next()));

let transport: SSEServerTransport | undefined;

app.get('/sse', async (_req, res) => {
  transport = new SSEServerTransport('/messages', res);
  await server.connect(transport);
});

app.post('/messages', async (req, res) => {
  if (!transport) {
    res.status(400).send('No stream is open');
    return;
  }
  await transport.handlePostMessage(req, res);
});

const port = Number(process.env.PORT || 3001);
app.listen(port, '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${port}/sse`));
