// Servers that `migrate` must leave alone.
import {
  classServer,
  expressServer,
  factory,
  fastifyServer,
  GUARD,
  httpServer,
  REFUSE,
  wrapperServer,
} from './servers.ts';

const middleware = (code) =>
  expressServer({ before: `app.use((req, res, next) => {\n  ${code}\n  next();\n});` });
const perConnection = (inside, tool) =>
  expressServer({ server: factory(inside, tool), connect: 'await build({}).connect(transport);' });
const withTool = (handler) => expressServer({ before: `server.tool('more', ${handler});` });

// Each has the text of the line that a step must name.
export const MANUAL = {
  'a guard on the app that picks the old paths': [
    middleware(`if (req.path === '/sse') { ${REFUSE} }`),
    "req.path === '/sse'",
  ],
  'a guard that picks by a pattern': [middleware(`if (/sse/.test(req.url)) { ${REFUSE} }`), '/sse/.test'],
  'a guard that picks by a list': [
    middleware(`const { path } = req;\n  if (['/sse'].includes(path)) { ${REFUSE} }`),
    '.includes(path)',
  ],
  'a guard that picks by the query': [
    middleware(`if (req.url.startsWith('/sse?')) { ${REFUSE} }`),
    "'/sse?'",
  ],
  'a guard that takes the request apart': [
    expressServer({ before: "app.use(({ path }, res, next) => (path === '/sse' ? res.end() : next()));" }),
    '{ path }',
  ],
  'a guard for GET only': [middleware(`if (req.method === 'GET') { ${REFUSE} }`), "=== 'GET'"],
  'a guard for streams only': [
    middleware(`if (req.get('Accept') === 'text/event-stream') { ${REFUSE} }`),
    "'Accept'",
  ],
  'a guard that trusts any session id': [
    middleware(`if (!req.query.sessionId) { ${REFUSE} }`),
    '!req.query.sessionId',
  ],
  'a guard that reads the message, which a batch would slip past': [
    middleware(`if (req.body?.method === 'tools/call') { ${REFUSE} }`),
    'req.body',
  ],
  'a guard whose helper picks the path': [
    middleware(`if (isOld(req)) { ${REFUSE} }`) +
      "function isOld(r) {\n  return r.originalUrl.endsWith('sse');\n}",
    'endsWith',
  ],
  'a guard from a package that is not known': [
    expressServer({ head: "import auth from 'some-auth';", before: 'app.use(auth());' }),
    'auth()',
  ],
  'a guard that is mounted only sometimes': [
    expressServer({ before: "if (process.env.KEY) app.use('/sse', check);" }),
    'process.env.KEY',
  ],
  'a guard on a pattern': [expressServer({ before: "app.use('/s*', check);" }), "'/s*'"],
  'a guard round the whole app': [
    expressServer({ after: 'serve((req, res) => allowed(req) && app(req, res));' }),
    'allowed(req)',
  ],
  'a guard mixed with the lookup': [
    expressServer({ lookup: 'req.headers.key ? transports[req.query.sessionId] : undefined' }),
    'handlePostMessage',
  ],
  'a guard in the lookup, with no test': [
    expressServer({
      deliver: '(req.headers.key && transports[req.query.sessionId]).handlePostMessage(req, res);',
    }),
    'req.headers.key',
  ],
  'a guard on one method of MCP': [
    expressServer({ post: "if (req.body.method === 'tools/call') return res.sendStatus(403);" }),
    'tools/call',
  ],
  'an object with state that a helper is handed': [
    perConnection('const counter = { n: 0, next() { return this.n++; } };', 'add(server, counter);') +
      "function add(s, c) {\n  s.tool('next', () => c.next());\n}",
    'const counter',
  ],
  'a timer that tells every client through a helper': [
    expressServer({
      after:
        'const tell = (each) => each.send({});\nsetInterval(() => Object.values(transports).forEach(tell), 9);',
    }),
    'setInterval',
  ],
  'a guard round the connection': [
    expressServer({ connect: 'if (req.headers.key) await server.connect(transport);' }),
    'req.headers.key',
  ],
  'a ticket that works once': [
    expressServer({
      before: 'const tickets = new Set();',
      stream: 'if (!tickets.delete(req.query.t)) return res.sendStatus(401);',
    }),
    'tickets.delete',
  ],
  'a limit on connections': [
    expressServer({ stream: 'if (Object.keys(transports).length > 9 || !req.ip) return res.end();' }),
    '> 9',
  ],
  'a secret in the path': [expressServer({ path: "'/sse-4f9a'" }), '4f9a'],
  'a parameter in the path': [expressServer({ path: "'/:key/sse'" }), ':key'],
  'a secret in a node:http test': [
    httpServer({ test: "req.url === '/sse?key=1'" }),
    'new SSEServerTransport',
  ],
  'a guard in a node:http test': [
    httpServer({ test: "url.pathname === '/sse' && req.headers.key" }),
    'new SSEServerTransport',
  ],
  'a node:http guard on one path': [
    httpServer({ before: "if (url.pathname === '/sse' && !req.headers.key) return res.end();" }),
    '!req.headers.key',
  ],
  'a Fastify hook on one path': [
    fastifyServer({
      before: "app.addHook('onRequest', async (r, reply) => r.url === '/sse' && requireKey(r, reply));",
    }),
    'addHook',
  ],
  "a caller's key, kept for the tools": [
    expressServer({ before: 'let key;', stream: 'key = req.query.key;' }),
    'key = req',
  ],
  "a caller's key, kept by a helper": [
    middleware('keep(req.headers.key);') + 'function keep(key) {\n  process.env.KEY = key;\n}',
    'process.env.KEY',
  ],
  "a caller's key, given to the factory": [
    expressServer({ server: factory(), connect: 'await build(req.query.key).connect(transport);' }),
    'build(req',
  ],
  'a counter for each connection': [
    perConnection('let count = 0;', "server.tool('count', () => count++);"),
    'let count',
  ],
  'a list for each connection': [
    perConnection('const notes = [];', "server.tool('add', () => notes.push(1));"),
    'const notes',
  ],
  'an item that a tool changes': [
    perConnection(
      'const notes = [{}];',
      "server.tool('tick', () => { const note = notes.find(Boolean); note.done = true; });",
    ),
    'const notes',
  ],
  'a list that a helper changes': [
    perConnection('const notes = [];', 'add(server, notes);') +
      "function add(s, list) {\n  s.tool('add', () => list.push(1));\n}",
    'const notes',
  ],
  'an argument that a tool changes': [
    perConnection('', "server.tool('pick', () => { options.picked = 1; });"),
    'build({})',
  ],
  'a timer in the factory': [perConnection('setInterval(() => {}, 1000);'), 'setInterval'],
  'a client made in the factory': [perConnection('const db = new Database();'), 'new Database'],
  'a factory that keeps its server': [
    expressServer({
      server: 'let kept;\nconst build = () => (kept ??= new McpServer({}));',
      connect: 'await build().connect(transport);',
    }),
    'build().connect',
  ],
  'a tool that is added later': [withTool("() => { server.tool('late', echo); }"), "'late'"],
  'a question to the client': [withTool('() => server.server.elicitInput({})'), 'elicitInput'],
  'a request through the context': [withTool('({ sendRequest }) => sendRequest({})'), 'sendRequest'],
  'state by session id': [withTool('(extra) => carts[extra.sessionId]'), 'extra.sessionId'],
  'a notification from a timer': [
    expressServer({ after: 'setInterval(() => server.sendToolListChanged(), 9);' }),
    'setInterval',
  ],
  'a message written to every transport': [
    withTool('() => Object.values(transports).forEach((each) => each.send({}))'),
    'each.send',
  ],
  'an exit when a client leaves': [
    expressServer({ stream: "res.on('close', () => process.exit(0));" }),
    'process.exit',
  ],
  'a catch-all that comes first': [
    expressServer({ before: "app.post('/:name', (req, res) => res.end());" }),
    '/:name',
  ],
  'a file that is missing': [`import './tools.js';\n${expressServer()}`, './tools.js'],
  'a schema that a new SDK throws on': [withTool("{ type: 'object', properties: {} }, echo"), 'properties'],
  'a guard that closes the transport': [
    expressServer({
      connect: 'await server.connect(transport);\n  if (!req.headers.key) transport.close();',
    }),
    'transport.close',
  ],
  'a guard that keeps the transport out of the table': [
    expressServer().replace(
      'transports[transport.sessionId] =',
      'if (req.headers.key) transports[transport.sessionId] =',
    ),
    'req.headers.key',
  ],
  'a guard that is noted on the GET and tested on the POST': [
    expressServer({
      deliver:
        'const entry = transports[req.query.sessionId];\n  if (!entry.isAllowed) return res.sendStatus(403);\n  await entry.transport.handlePostMessage(req, res);',
    }).replace('] = transport;', '] = { transport, isAllowed: req.headers.key === process.env.KEY };'),
    'sendStatus(403)',
  ],
  'a session id that is a password': [
    expressServer({ stream: "if (req.query.sessionId !== 'secret') return res.end();" }),
    "'secret'",
  ],
  'a session id that another route hands out': [
    expressServer({
      before:
        "const issued = new Set();\napp.post('/login', check, (req, res) => res.send(issued.add(req.ip)));",
      stream:
        'if (!issued.has(req.query.sessionId)) return res.end();\n  issued.delete(req.query.sessionId);',
    }),
    'issued',
  ],
  'a quota on POSTs': [
    expressServer({
      before: 'let used = 0;',
      post: 'used++;\n  if (used > 100) return res.sendStatus(429);',
    }),
    'used > 100',
  ],
  'a quota that middleware tests': [
    middleware('if (used > 100) return res.sendStatus(429);').replace(
      'const transport = transports',
      'used++;\n  $&',
    ) + 'let used = 0;',
    'used > 100',
  ],
  'a guard on the POST route of another router': [
    expressServer({
      after: 'router.use(requireKey);\napp.use(router);',
      before: `${GUARD}\nconst router = express.Router();`,
    }).replace(/app\.post[^]*?\n\}\);/, '') +
      "router.post('/messages', (req, res) => transports[req.query.sessionId].handlePostMessage(req, res));",
    'router.use',
  ],
  'a guard for the old POSTs only': [
    middleware(`if (req.path !== '/messages') return next();\n  ${REFUSE}`),
    "!== '/messages'",
  ],
  'a wrapper that guards one path': [
    expressServer({
      before: `const wrap = (fn) => (req, res) => (req.path === '/sse' && !req.headers.key ? res.end() : fn(req, res));`,
    })
      .replace("'/sse', async", "'/sse', wrap(async")
      .replace('connect(transport);\n})', 'connect(transport);\n}))'),
    'const wrap',
  ],
  'a POST route that is switched off': [expressServer({ deliver: 'res.sendStatus(403);' }), '403'],
  'a POST route that answers messages itself': [
    expressServer({ deliver: "if (req.body.method === 'ping') return res.json({});\n  res.end();" }),
    'req.body.method',
  ],
  'a POST route that changes the message': [
    expressServer().replace('handlePostMessage(req, res', '$&, { ...req.body, user: 1 }'),
    'user: 1',
  ],
  'a new client that ends the last one': [
    expressServer({
      before: 'let last;',
      stream: 'last?.close();',
      connect: 'last = transport;\n  await server.connect(transport);',
    }),
    'last?.close',
  ],
  'a tool that reads the last session id': [
    withTool('() => current').replace('await server.connect', 'current = transport.sessionId;\n  $&') +
      'let current;',
    '() => current',
  ],
  "a caller's key, kept in a field": [classServer({ stream: 'this.key = req.query.key;' }), 'this.key'],
  'a notification from a method': [
    classServer({ members: 'tell() { this.server.sendToolListChanged(); }' }),
    'tell()',
  ],
  'a notification from outside the class': [
    `${classServer()}setInterval(() => echoes.server.sendToolListChanged(), 9);`,
    'setInterval',
  ],
  'a server that is handed to a package': [
    expressServer({
      head: "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\nimport plugin from 'plugin';",
      before: 'plugin(server);',
    }),
    'plugin(server)',
  ],
  'a field for each connection': [
    wrapperServer('count = 0;', "server.tool('count', () => this.count++);"),
    'count = 0',
  ],
  'a map in a field for each connection': [
    wrapperServer(
      'notes = new Map();\n  add(text) { this.notes.set(text, 1); }',
      "server.tool('add', (text) => this.add(text));",
    ),
    'notes = new',
  ],
  'a client whose key a tool sets': [
    perConnection(
      'const api = axios.create();',
      "server.tool('login', (key) => { api.defaults.headers.key = key; });",
    ).replace(/^/, "import axios from 'axios';\n"),
    'const api',
  ],
  'a shared class that is closed when a client leaves': [
    wrapperServer('close() { database.end(); }').replace(
      'const tools = new Tools();',
      "res.on('close', () => tools.close());",
    ) + 'const tools = new Tools();',
    'tools.close',
  ],
  'a wrapper class that does more than connect': [
    wrapperServer().replace('await this.server.connect', 'await openDatabase();\n    $&'),
    'tools.connect',
  ],
};
