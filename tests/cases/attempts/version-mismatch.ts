import { wrong } from '../attempt.ts';
import { onPost, SHARES_BETWEEN_REQUESTS, withoutTools } from '../common-attempts.ts';

const reply = (result) => `res.json({ jsonrpc: '2.0', id: req.body.id, result: ${result} })`;

export default [
  withoutTools(/SDK 1 client/),
  wrong(
    'lets only server/discover through',
    /unknown was answered 500/,
    onPost(
      "if (/^(initialize|ping|tools|notifications|server)/.test(req.body.method)) return next(); throw new Error('Missing handler');",
    ),
  ),
  wrong(
    'ignores the version header',
    /named 2999-01-01 was answered 200/,
    onPost(`if (req.body.method !== 'ping') return next(); ${reply('{}')};`),
  ),
  wrong(
    'echoes any revision',
    /agreed to 2999/,
    onPost(
      `if (req.body.method !== 'initialize') return next(); ${reply("{ protocolVersion: req.body.params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'echo', version: '1' } }")};`,
    ),
  ),
  SHARES_BETWEEN_REQUESTS,
  wrong(
    'offers a revision that it refuses',
    /offered 2026-07-28, then answered 400/,
    onPost(
      `if (req.body.params?.protocolVersion !== '2999-01-01') return next(); ${reply("{ protocolVersion: '2026-07-28' }")};`,
    ),
  ),
];
