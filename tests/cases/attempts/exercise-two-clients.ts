import { right, wrong } from '../attempt.ts';
import { HARD_CODED, REFUSES_EVERYTHING } from '../common-attempts.ts';

const idInPath = (makeId) => [
  /app\.get\('\/sse'[^]*(?=const port)/,
  `const streams = {};
  let count = 0;
  app.get('/sse', async (_req, res) => {
    const id = ${makeId};
    streams[id] = new SSEServerTransport('/message/' + id, res);
    res.on('close', () => delete streams[id]);
    await createServer().connect(streams[id]);
  });
  app.post('/message/:id', (req, res) => streams[req.params.id]?.handlePostMessage(req, res) ?? res.sendStatus(404));`,
];

export default [
  right('searches a set', 'before', [
    /app\.get\('\/sse'[^]*(?=const port)/,
    `const open = new Set();
    app.get('/sse', async (_req, res) => {
      const transport = new SSEServerTransport('/messages', res);
      transport.onclose = () => open.delete(transport);
      open.add(transport);
      await createServer().connect(transport);
    });
    app.post('/messages', (req, res) => {
      const transport = [...open].find(({ sessionId }) => sessionId === req.query.sessionId);
      return transport ? transport.handlePostMessage(req, res, req.body) : res.sendStatus(404);
    });`,
  ]),
  right('puts an id of its own in the path', 'before', idInPath('crypto.randomUUID()')),
  HARD_CODED,
  REFUSES_EVERYTHING,
  wrong('numbers its sessions', /easy to guess/, idInPath('++count')),
  wrong('takes its ids from the clock', /easy to guess/, idInPath('`client-${Date.now()}-${++count}`')),
  wrong('shares one McpServer', /Already connected to a transport.*after\.ts, line \d+/, [
    'await createServer()',
    'await (globalThis.shared ??= createServer())',
  ]),
  wrong('has room for two', /Two more clients.*503/, [
    "app.get('/sse', async (_req, res) => {",
    "app.get('/sse', async (_req, res) => { if (transports.size === 2) return res.sendStatus(503);",
  ]),
  wrong('falls back on any open stream', /A made-up session id was answered 202/, [
    'transports.get(String(req.query.sessionId))',
    'transports.get(req.query.sessionId) ?? [...transports.values()][0]',
  ]),
  wrong('never forgets a session', /the closed session was answered 500.*its stream closes\?$/, [
    /res\.on\('close'.*/,
    '',
  ]),
  wrong('forgets every session when one ends', /the others stay.*404/, [
    'transports.delete(transport.sessionId)',
    'transports.clear()',
  ]),
];
