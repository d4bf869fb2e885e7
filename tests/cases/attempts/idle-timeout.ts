import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS, withoutTools } from '../common-attempts.ts';

export default [
  withoutTools(/no proxy/),
  wrong('streams with no keep-alive', /SSE stream disconnected/, [/keepAliveMs: .*/, 'keepAliveMs: 0,']),
  wrong('still answers in JSON', /504/, ['keepAliveMs:', 'enableJsonResponse: true, keepAliveMs:']),
  SHARES_BETWEEN_REQUESTS,
];
