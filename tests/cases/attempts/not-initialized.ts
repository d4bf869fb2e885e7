import { right, wrong } from '../attempt.ts';
import { KEEPS_SESSIONS, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

export default [
  right('stores each transport under its id', 'after', ...KEEPS_SESSIONS),
  wrong('gives everyone one id', /same time/, ...KEEPS_SESSIONS, ['crypto.randomUUID()', "'session'"]),
  SHARES_BETWEEN_REQUESTS,
  wrong('issues an id and ignores it', /never issued/, [
    'await server.connect(',
    "res.set('Mcp-Session-Id', 'a'); await server.connect(",
  ]),
];
