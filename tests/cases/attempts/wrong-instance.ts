import { wrong } from '../attempt.ts';
import { ONE_MCP_SERVER, onPost, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

export default [
  wrong('makes its McpServer at module level', /one instance/, ONE_MCP_SERVER),
  wrong('issues an id from a transport that it throws away', /Server not initialized/, [
    'sessionIdGenerator: undefined',
    'sessionIdGenerator: () => crypto.randomUUID()',
  ]),
  wrong(
    'gives everyone one session id',
    /issues a session id/,
    onPost("res.set('Mcp-Session-Id', 'the-session'); next();"),
  ),
  SHARES_BETWEEN_REQUESTS,
];
