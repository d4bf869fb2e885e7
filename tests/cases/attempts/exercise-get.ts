import { right, wrong } from '../attempt.ts';
import { HARD_CODED, REFUSES_EVERYTHING, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

export default [
  right('hands every method to the transport', 'before', ["app.post('/mcp'", "app.all('/mcp'"]),
  right('refuses in middleware, in JSON', 'before', [
    "app.post('/mcp'",
    `app.use('/mcp', (req, res, next) =>
      req.method === 'POST' ? next() : res.status(405).set('Allow', 'OPTIONS,POST').json({ error: 'POST only' }));
    app.post('/mcp'`,
  ]),
  HARD_CODED,
  REFUSES_EVERYTHING,
  SHARES_BETWEEN_REQUESTS,
  {
    ...right('adds its route after the dashboard’s', 'before', [
      'const port',
      "app.all('/mcp', (_req, res) => res.set('Allow', 'POST').sendStatus(405)); const port",
    ]),
    caughtBy: /GET \/mcp was answered 200 with text\/html/,
  },
  wrong('answers 405 on every path', /The dashboard/, ["app.all('/mcp',", 'app.use(']),
  wrong('takes every path that begins with /mcp', /GET \/mcp-usage/, [
    "app.all('/mcp',",
    'app.all(/^\\/mcp/,',
  ]),
  wrong('leaves out Allow', /no Allow header/, [".set('Allow', 'POST')", '']),
  wrong('allows a method that it refuses', /yet GET is refused/, ["'POST')", "'GET, POST')"]),
  wrong('answers 404', /answered 404/, ['sendStatus(405)', 'sendStatus(404)']),
  wrong('leaves DELETE at 404', /DELETE \/mcp was answered 404/, [
    "app.all('/mcp',",
    "for (const method of ['get', 'put', 'patch']) app[method]('/mcp',",
  ]),
  wrong('pretends to serve DELETE', /leaves out DELETE/, [
    "app.all('/mcp',",
    "app.delete('/mcp', (_req, res) => res.end()); app.all('/mcp',",
  ]),
];
