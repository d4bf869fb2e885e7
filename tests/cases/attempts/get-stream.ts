import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS, withoutTools } from '../common-attempts.ts';

const REFUSAL = "res.set('Allow', 'POST').sendStatus(405)";

export default [
  withoutTools(/calls the tool/),
  wrong('answers 400', /Failed to open SSE stream: Bad Request/, [REFUSAL, 'res.sendStatus(400)']),
  wrong('answers with a web page', /GET was answered 200/, [REFUSAL, "res.send('<h1>MCP</h1>')"]),
  wrong('gives GET to the transport', /opened a stream/, ["app.post('/mcp'", "app.all('/mcp'"]),
  wrong('leaves out Allow', /no Allow header/, [REFUSAL, 'res.sendStatus(405)']),
  wrong('refuses only GET', /DELETE was answered 404/, ["app.all('/mcp'", "app.get('/mcp'"]),
  SHARES_BETWEEN_REQUESTS,
];
