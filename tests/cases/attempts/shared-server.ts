import { right, wrong } from '../attempt.ts';
import {
  ISSUES_IDS,
  KEEPS_SESSIONS,
  SERVER_AT_MODULE_LEVEL,
  SHARES_AND_CLOSES_SERVER,
  SHARES_BETWEEN_REQUESTS,
} from '../common-attempts.ts';

export default [
  right('makes an McpServer for each session', 'after', ...KEEPS_SESSIONS),
  wrong('makes the McpServer at module level', /Already connected/, ...SERVER_AT_MODULE_LEVEL),
  wrong('closes one McpServer before each request', /same time/, ...SHARES_AND_CLOSES_SERVER),
  SHARES_BETWEEN_REQUESTS,
  wrong('cures only the shared McpServer', /Server not initialized/, ...ISSUES_IDS),
];
