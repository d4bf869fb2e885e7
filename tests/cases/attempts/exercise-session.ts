import { BEGINNING, right, wrong } from '../attempt.ts';
import { HARD_CODED, REFUSES_EVERYTHING } from '../common-attempts.ts';

/** The smallest fix. `exempt` says which requests need no id. */
const withSet = (exempt) => [
  [
    "app.post('/mcp'",
    `const live = new Set();
    app.use('/mcp', (req, res, next) => {
      const id = req.get('mcp-session-id');
      if (${exempt} || live.has(id)) next();
      else res.sendStatus(id ? 404 : 400);
    });
    app.post('/mcp'`,
  ],
  ['randomUUID());', "randomUUID()); live.add(res.get('Mcp-Session-Id'));"],
  ['res.status(200).end();', "live.delete(req.get('mcp-session-id')); res.sendStatus(204);"],
];
const exempting = (does, caughtBy, exempt) => ({
  ...right(does, 'before', ...withSet(`isInitializeRequest(req.body) || ${exempt}`)),
  caughtBy,
});
const withIds = (does, caughtBy, makeId) =>
  wrong(does, caughtBy, [BEGINNING, 'let count = 0;'], ['const id = randomUUID();', `const id = ${makeId};`]);

export default [
  right('keeps a set of ids', 'before', ...withSet('isInitializeRequest(req.body)')),
  right(
    'keeps a map of transports, with ids in base64',
    'before',
    ['{ randomUUID }', '{ randomBytes }'],
    [
      /app\.post\('\/mcp'[^]*(?=const port)/,
      `const open = new Map();
      app.all('/mcp', async (req, res) => {
        const id = req.get('mcp-session-id');
        if (id) return open.get(id)?.handleRequest(req, res, req.body) ?? res.sendStatus(404);
        const transport = new StreamableHTTPServerTransport({
          sessionIdGenerator: () => randomBytes(16).toString('base64url'),
          onsessioninitialized: (issued) => open.set(issued, transport),
          onsessionclosed: (closed) => open.delete(closed),
        });
        await createServer().connect(transport);
        await transport.handleRequest(req, res, req.body);
      });`,
    ],
  ),
  HARD_CODED,
  REFUSES_EVERYTHING,
  exempting('checks only the form of the id', /with a made-up id was answered 200/, 'id?.length === 36'),
  exempting(
    'guards tool calls alone',
    /tools\/list with no id/,
    "(req.body && req.body.method !== 'tools/call')",
  ),
  exempting('lets notifications through', /A notification with no id/, "(req.body && !('id' in req.body))"),
  exempting('lets a ping through', /A ping with no id/, "req.body?.method === 'ping'"),
  exempting(
    'looks ids up in a plain object',
    /"constructor" was accepted/,
    'Object.fromEntries(live.entries())[id]',
  ),
  exempting('accepts every DELETE', /DELETE with no id was answered 204/, "req.method === 'DELETE'"),
  withIds('gives everyone one id', /the same id/, "'everyone'"),
  withIds('numbers its sessions', /given "1" could guess "2"/, 'String(++count)'),
  withIds(
    'numbers them after a long prefix',
    /could guess/,
    '`${(globalThis.prefix ??= randomUUID())}-${++count}`',
  ),
  wrong('shares one McpServer', /Already connected/, [
    'await createServer()',
    'await (globalThis.shared ??= createServer())',
  ]),
  wrong('answers 400 for an unknown id', /answered 400, not 404/, ['404', '400']),
  wrong('only pretends to delete', /in the deleted session was answered 200/, [
    "app.delete('/mcp', inSession)",
    "app.delete('/mcp', (_req, res) => res.end())",
  ]),
  {
    ...right('ends every session', 'before', ...withSet('isInitializeRequest(req.body)'), [
      "live.delete(req.get('mcp-session-id'))",
      'live.clear()',
    ]),
    caughtBy: /and no other.*the other client's session got 404/,
  },
];
