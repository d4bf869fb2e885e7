import { wrong } from '../attempt.ts';
import { withOneSessionId } from '../common-attempts.ts';

export default [
  wrong(
    'lets the handler serve 2025 clients',
    /no session id/,
    [/if \(await sdk2\.isLegacyRequest.*/, ''],
    [", { legacy: 'reject' }", ''],
  ),
  wrong('tells the eras apart by the session id', /2025 client gets a session/, [
    /await sdk2\.isLegacyRequest.*\)\)(?=\))/,
    "req.get('mcp-session-id')",
  ]),
  withOneSessionId(),
  wrong('keeps only the POST route', /GET with a session id/, ["app.all('/mcp'", "app.post('/mcp'"]),
];
