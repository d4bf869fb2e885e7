// Servers that `migrate` must rewrite.
import {
  classServer,
  EXPRESS,
  expressServer,
  factory,
  fastifyServer,
  GUARD,
  httpServer,
  LISTEN,
  MCP,
  NEW,
  REFUSE,
  SDK,
  SHARED,
  singleRoutes,
  STATE,
  TOOL,
  wrapperServer,
} from './servers.ts';

const one = (text, more = {}) => ({ files: { 'index.js': text }, ...more });
const guarded = (text, more = {}) => one(text, { guarded: true, ...more });
const required = (text) => text.replace(/import (.+) from (.+);/g, 'const $1 = require($2);');

/** The first file is the entry. `quick` ones are run by `npm test`, on Express 5 or 'express-4', and all of them before a release. */
export const REWRITTEN = {
  'a shared server and one transport variable, behind a JSON parser': {
    quick: 'express-4',
    files: {
      'index.ts': `${MCP}\n${EXPRESS}\n\n${SHARED}\n\nconst app = express();\napp.use(express.json());\n${singleRoutes().replace('let transport', 'let transport: SSEServerTransport')}\n\n${LISTEN}\n`,
    },
  },
  'a guard on each route': guarded(
    expressServer({
      before: GUARD,
      path: "'/sse', requireKey",
      postPath: "'/messages', requireKey, express.json()",
    }),
  ),
  'a guard on the app that lets /health through': guarded(
    expressServer({
      before: `app.use((req, res, next) => {\n  if (req.path === '/health') return next();\n  ${REFUSE}\n  next();\n});`,
    }),
  ),
  'a guard mounted on the path of the stream': guarded(
    expressServer({ before: `${GUARD}\napp.use('/sse', requireKey);` }),
    { quick: true },
  ),
  'a guard inside the handler': guarded(
    expressServer({
      stream: `const key = req.get('x-key');\n  if (key !== 'secret') {\n    res.sendStatus(401);\n    return;\n  }`,
    }),
    { quick: true },
  ),
  'a guard inside the POST handler only': guarded(expressServer({ post: REFUSE })),
  'a key in the query string': guarded(
    expressServer({ stream: `if (req.query.key !== 'secret') return res.sendStatus(401);` }),
  ),
  'a guard that throws': guarded(
    expressServer({
      before: `function authorise(req) {\n  if (req.headers['x-key'] !== 'secret') throw new Error('No key');\n}\napp.set('env', 'test');`,
      stream: 'authorise(req);',
    }),
  ),
  'a guard that throws in a handler that is not async': guarded(
    expressServer({
      before: "const accounts = { secret: { name: 'one' } };",
      stream: "const { name } = accounts[req.headers['x-key']];",
      connect: 'server.connect(transport);',
    }).replace("'/sse', async", "'/sse',"),
  ),
  'a guard that a setting chooses': guarded(
    expressServer({
      before: `${GUARD}\nconst check = process.env.OPEN ? (req, res, next) => next() : requireKey;`,
      path: "'/sse', check",
    }),
  ),
  'a server under a second name': one(
    expressServer({ before: 'const mcp = server;', connect: 'await mcp.connect(transport);' }),
  ),
  'a form parser, and a catch-all after the routes': one(
    expressServer({
      before: 'app.use(express.urlencoded({ extended: true }));',
      after: 'app.use((req, res) => res.status(404).send(req.path));',
    }),
  ),
  '/mcp is taken': one(expressServer({ before: "app.post('/mcp', (req, res) => res.send('mine'));" }), {
    endpoint: '/streamable-http',
  }),
  'a factory that each connection calls': one(
    expressServer({ server: factory(), connect: 'await build().connect(transport);' }),
  ),
  'a factory that is called once': one(
    expressServer({ server: `${factory()}\nconst server = build({ quiet: true });` }),
  ),
  'a server made inside the handler': one(expressServer({ server: STATE, stream: `${NEW}\n  ${TOOL}` })),
  'a low-level Server': one(
    expressServer({
      head: `import { Server } from '${SDK}/server/index.js';\nimport { CallToolRequestSchema, ListToolsRequestSchema } from '${SDK}/types.js';`,
      server: `const server = new Server({ name: 'echo', version: '1.0.0' }, { capabilities: { tools: {} } });
${STATE}
const TOOLS = [{ name: 'echo', inputSchema: { type: 'object' } }];
server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: TOOLS }));
server.setRequestHandler(CallToolRequestSchema, (request) => echo(request.params.arguments));
process.on('SIGINT', async () => {
  await server.close();
  process.exit(0);
});`,
    }),
  ),
  'tools that register themselves in other files': {
    quick: true,
    files: {
      'index.js': expressServer({
        head: "import { server } from './server.js';\nimport './tools/echo.js';",
        server: '',
      }),
      'server.js': `${MCP}\n\nexport ${NEW}\n`,
      'tools/echo.js': `import { z } from 'zod';\nimport { server } from '../server.js';\n\n${STATE}\n${TOOL}\n`,
    },
  },
  'a server passed as a parameter, and a guarded router': {
    guarded: true,
    stream: '/api/sse',
    endpoint: '/api/mcp',
    files: {
      'index.js': `import express from 'express';\nimport mcp from './server.js';\nimport { routes } from './routes.js';\n\n${GUARD}\nconst app = express();\napp.use('/api', requireKey, routes(mcp));\n${LISTEN}\n`,
      'server.js': `${MCP}\nimport { addTools } from './tools.js';\n\n${NEW}\naddTools(server);\nexport default server;\n`,
      'tools.js': `import { z } from 'zod';\n${STATE}\nexport function addTools(server) {\n  ${TOOL}\n}\n`,
      'routes.js': `${EXPRESS}\n\nexport function routes(mcp) {\nconst app = express.Router();\n${singleRoutes('mcp').replace("Transport('/messages'", "Transport('/api/messages'")}\nreturn app;\n}\n`,
    },
  },
  'a router that is mounted at /mcp': one(
    `${MCP}\n${EXPRESS}\n\n${SHARED}\n\nconst app = express();\nconst router = express.Router();\napp.use('/mcp', router);\n${singleRoutes().replaceAll('app.', 'router.').replace("'/messages', res", "'/mcp/messages', res.set('X-Accel-Buffering', 'no')")}\n${LISTEN}\n`,
    { stream: '/mcp/sse' },
  ),
  'CommonJS in two files': {
    quick: 'express-4',
    files: {
      'index.cjs': required(expressServer({ head: "import { server } from './server.cjs';", server: '' })),
      'server.cjs': required(`${MCP}\n\n${SHARED}\n\nmodule.exports = { server };\n`),
    },
  },
  'stdio too, by a flag':
    one(`${MCP}\n${EXPRESS}\nimport { StdioServerTransport } from '${SDK}/server/stdio.js';

${SHARED}

async function main() {
  if (process.argv.includes('--stdio')) return server.connect(new StdioServerTransport());
  const app = express();
  ${singleRoutes().replaceAll('\n', '\n  ')}
  ${LISTEN}
}
main();
`),
  'node:http, with a guard before the branches': guarded(
    httpServer({ before: `if (req.headers['x-key'] !== 'secret') return res.writeHead(401).end();` }),
    { quick: true },
  ),
  'node:http, with a guard between the branches': guarded(
    httpServer({
      between: `\n  if (req.headers['x-key'] !== 'secret') return res.writeHead(401).end();\n  `,
    }),
  ),
  'Fastify, with a hook on the stream': guarded(fastifyServer({ options: '{ preHandler: requireKey }, ' }), {
    quick: true,
  }),
  'Fastify, with a hook on the app': guarded(
    fastifyServer({ before: "app.addHook('onRequest', requireKey);" }),
  ),
  'a guard inside a wrapper round each handler': guarded(
    expressServer({
      before: `const withKey = (handler) => (req, res) => {\n  ${REFUSE}\n  return handler(req, res);\n};`,
    })
      .replace("'/sse', async", "'/sse', withKey(async")
      .replace('connect(transport);\n})', 'connect(transport);\n}))'),
  ),
  'a guard on the app that lets the old POSTs through': guarded(
    expressServer({
      before: `app.use((req, res, next) => {\n  if (req.path === '/health' || req.path === '/messages') return next();\n  ${REFUSE}\n  next();\n});`,
    }),
  ),
  'a JSON parser for every path but the old POST route': one(
    expressServer({
      before:
        "app.use((req, res, next) => (req.path === '/messages' ? next() : express.json()(req, res, next)));",
    }),
  ),
  'a factory with state, which is called once': one(
    expressServer({
      server: `function build() {\n${SHARED}\nsetInterval(() => {}, 1000);\nreturn { server, calls };\n}\nconst { server } = build();`,
    }),
  ),
  'a handler that a wrapper gives state': one(
    expressServer({
      server: `${NEW}\n${STATE}\nfunction once(fn) {\n  let left = 5;\n  return (args) => left-- && fn(args);\n}\n${TOOL.replace('echo)', 'once(echo))')}`,
    }),
  ),
  'a class that holds the server, the app and the table': guarded(classServer(), { quick: true }),
  'a class round the server, made for each connection': one(wrapperServer()),
  'routes in two files, with a guard on the app': {
    guarded: true,
    files: {
      'index.js': `import express from 'express';\nimport { router } from './messages.js';\nimport { streams } from './sse.js';\n\n${GUARD}\nconst app = express();\napp.use(requireKey);\napp.use(streams);\napp.use(router);\n${LISTEN}\n`,
      'sse.js': `${MCP}\n${EXPRESS}\n\n${SHARED}\n\nexport const open = {};\nexport const streams = express.Router();\nstreams.get('/sse', async (req, res) => {\n  const transport = new SSEServerTransport('/messages', res);\n  open[transport.sessionId] = transport;\n  await server.connect(transport);\n});\n`,
      'messages.js': `import express from 'express';\nimport { open } from './sse.js';\n\nexport const router = express.Router();\nrouter.post('/messages', (req, res) => open[req.query.sessionId].handlePostMessage(req, res));\n`,
    },
  },
  'POSTs that go to any transport, behind a guard in the handler': guarded(
    expressServer({ post: REFUSE, lookup: 'Object.values(transports)[0]' }),
  ),
  'a table under ids that no client is told': one(
    expressServer({ stream: 'const id = Date.now().toString();' }).replaceAll(
      '[transport.sessionId]',
      '[id]',
    ),
  ),
  'a POST route that only answers 202, and a stream that is started twice': one(
    expressServer({
      before: 'app.use(express.json());',
      stream:
        "res.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });\n  res.write(': open\\n\\n');",
      connect: 'await server.connect(transport);\n  await transport.start();',
      deliver: 'res.sendStatus(202);',
    }),
  ),
  'a session id in the path, a test of the body, and a function that cleans up': one(
    expressServer({
      before:
        "app.use(express.json(), (req, res, next) => {\n  if (req.method === 'POST') console.log(req.path);\n  next();\n});",
      stream: 'const id = crypto.randomUUID();',
      connect:
        "const cleanUp = () => transport.close();\n  req.on('error', cleanUp);\n  await server.connect(transport);",
      postPath: "'/messages/:sessionId'",
      post: "if (req.body?.jsonrpc !== '2.0') return res.sendStatus(400);",
      lookup: 'transports[req.params.sessionId]',
    })
      .replace("'/messages', res", '`/messages/${id}`, res')
      .replaceAll('[transport.sessionId]', '[id]'),
  ),
  'a shared server that is closed for each new client': one(
    expressServer({ stream: 'await server.close();' }),
  ),
  'no POST route': guarded(expressServer({ stream: REFUSE }).replace(/app\.post[^]*?\n\}\);/, '')),
  'node:http, with no POST branch': guarded(
    httpServer({ before: `if (req.headers['x-key'] !== 'secret') return res.writeHead(401).end();` })
      .replace(/ else if[^]*?\n {2}\}/, '')
      .replace(/ *res\.on\('close'[^]*?\}\);\n/, ''),
  ),
  'node:http, which reads the body itself, and compares the whole URL': one(
    httpServer()
      .replace("url.pathname === '/messages'", "req.url === '/messages'")
      .replace(
        'await transport.handlePostMessage(req, res);',
        "let body = '';\n    req.on('data', (chunk) => (body += chunk));\n    req.on('end', () => transport.handlePostMessage(req, res, JSON.parse(body)));",
      ),
  ),
};
