// HTTP+SSE servers in the shapes that public ones have. Each has a tool `echo` that waits until `together` calls overlap.
export const SDK = '@modelcontextprotocol/sdk';
export const MCP = `import { McpServer } from '${SDK}/server/mcp.js';\nimport { z } from 'zod';`;
const SSE = `import { SSEServerTransport } from '${SDK}/server/sse.js';`;
export const EXPRESS = `${SSE}\nimport express from 'express';`;
const ANNOUNCE = 'console.log(`http://127.0.0.1:${listener.address().port}`)';
export const LISTEN = `const listener = app.listen(0, '127.0.0.1', () => ${ANNOUNCE});`;

export const STATE = `let calls = 0;
const waiting = [];
async function echo({ text, together }) {
  const number = ++calls;
  await new Promise((resolve) => {
    if (waiting.push(resolve) === together) waiting.splice(0).forEach((release) => release());
  });
  return { content: [{ type: 'text', text: \`\${text} \${number}\` }] };
}`;
export const NEW = `const server = new McpServer({ name: 'echo', version: '1.0.0' });`;
export const TOOL = `server.tool('echo', { text: z.string(), together: z.number() }, echo);`;
export const SHARED = `${NEW}\n${STATE}\n// The one tool.\n${TOOL}`;
export const REFUSE = `if (req.headers['x-key'] !== 'secret') return res.status(401).send('No key');`;
export const GUARD = `function requireKey(req, res, next) {\n  ${REFUSE}\n  next();\n}`;

/** An Express server. Each option replaces one part of the commonest shape. */
export function expressServer({
  head = MCP,
  server = SHARED,
  before = '',
  path = "'/sse'",
  stream = '',
  connect = 'await server.connect(transport);',
  postPath = "'/messages'",
  post = '',
  lookup = 'transports[req.query.sessionId]',
  deliver = `const transport = ${lookup};
  if (!transport) return res.status(400).send('No transport');
  await transport.handlePostMessage(req, res);`,
  after = '',
} = {}) {
  return `${head}
${EXPRESS}

${server}

const app = express();
${before}
const transports = {};

app.get(${path}, async (req, res) => {
  ${stream}
  const transport = new SSEServerTransport('/messages', res);
  transports[transport.sessionId] = transport;
  res.on('close', () => delete transports[transport.sessionId]);
  ${connect}
});

app.post(${postPath}, async (req, res) => {
  ${post}
  ${deliver}
});
${after}
${LISTEN}
`;
}

export const singleRoutes = (server = 'server') => `let transport;

app.get('/sse', async (req, res) => {
  transport = new SSEServerTransport('/messages', res);
  await ${server}.connect(transport);
});

app.post('/messages', async (req, res) => {
  await transport.handlePostMessage(req, res);
});`;

export const httpServer = ({
  before = '',
  test = "url.pathname === '/sse'",
  between = ' else ',
} = {}) => `${MCP}
${SSE}
import { createServer } from 'node:http';

${SHARED}

let transport = null;
const listener = createServer(async (req, res) => {
  const url = new URL(req.url ?? '/', 'http://localhost');
  if (req.method === 'GET' && url.pathname === '/health') return res.end('ok');
  ${before}
  if (req.method === 'GET' && ${test}) {
    transport = new SSEServerTransport('/messages', res);
    res.on('close', () => {
      transport = null;
    });
    await server.connect(transport);
    return;
  }${between}if (req.method === 'POST' && url.pathname === '/messages') {
    if (!transport) return res.writeHead(400).end();
    await transport.handlePostMessage(req, res);
    return;
  }
  res.writeHead(404).end();
});
listener.listen(0, '127.0.0.1', () => ${ANNOUNCE});
`;

export const fastifyServer = ({ before = '', options = '' } = {}) => `${MCP}
${SSE}
import Fastify from 'fastify';

${SHARED}

async function requireKey(request, reply) {
  if (request.headers['x-key'] !== 'secret') return reply.code(401).send('No key');
}

const app = Fastify();
${before}
let transport;
app.get('/sse', ${options}async (request, reply) => {
  transport = new SSEServerTransport('/messages', reply.raw);
  await server.connect(transport);
});
app.post('/messages', async (request, reply) => {
  await transport.handlePostMessage(request.raw, reply.raw);
});
console.log(await app.listen({ port: 0, host: '127.0.0.1' }));
`;

export const factory = (inside = '', tool = TOOL) =>
  `${STATE}\nfunction build(options) {\n  ${NEW}\n  ${inside}\n  ${tool}\n  return server;\n}`;

/** A class that holds the server, the app and the table in fields. */
export const classServer = ({ members = '', stream = '' } = {}) => `${MCP}
${EXPRESS}

${STATE}

class Echo {
  transports = new Map();

  constructor() {
    this.server = new McpServer({ name: 'echo', version: '1.0.0' });
    this.app = express();
    this.addTools();
    this.addGuard();
    this.addRoutes();
  }

  addTools() {
    this.${TOOL}
  }

  addGuard() {
    this.app.use((req, res, next) => {
      ${REFUSE}
      next();
    });
  }

  addRoutes() {
    this.app.get('/sse', (req, res) => this.open(req, res));
    this.app.post('/messages', async (req, res) => {
      await this.transports.get(req.query.sessionId)?.handlePostMessage(req, res);
    });
  }

  async open(req, res) {
    ${stream}
    const transport = new SSEServerTransport('/messages', res);
    this.transports.set(transport.sessionId, transport);
    await this.server.connect(transport);
  }
  ${members}
}

const echoes = new Echo();
const { app } = echoes;
${LISTEN}
`;

/** A class round the server, which each connection makes anew. */
export const wrapperServer = (members = '', tool = TOOL) =>
  expressServer({
    server: `${STATE}
class Tools {
  constructor() {
    ${NEW}
    ${tool}
    this.server = server;
  }
  async connect(transport) {
    await this.server.connect(transport);
  }
  ${members}
}`,
    connect: 'const tools = new Tools();\n  await tools.connect(transport);',
  });
