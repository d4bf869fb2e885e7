import { right, wrong } from '../attempt.ts';
import {
  ANY_ORIGIN,
  CLOSES_ON_DISCONNECT,
  GET_IS_404,
  ISSUES_IDS,
  KEEPS_SESSIONS,
  SERVER_AT_MODULE_LEVEL,
  SHARES_AND_CLOSES_SERVER,
} from '../common-attempts.ts';

const PARSES_JSON = ["app.post('/mcp',", "app.post('/mcp', express.json(),"];

export default [
  right('parses JSON and passes the body on', 'after', PARSES_JSON),
  wrong('makes the McpServer at module level', /Already connected/, ...SERVER_AT_MODULE_LEVEL),
  wrong('closes one McpServer before each request', /same time/, ...SHARES_AND_CLOSES_SERVER),
  wrong('sets a sessionIdGenerator', /Server not initialized/, ...ISSUES_IDS),
  wrong('keeps sessions', /no session id/, ...KEEPS_SESSIONS),
  wrong('parses JSON and keeps the body', /Invalid JSON/, PARSES_JSON, [', req.body', '']),
  wrong('closes the McpServer with the response', /tool was aborted/, ...CLOSES_ON_DISCONNECT),
  wrong('leaves GET unanswered', /GET was answered 404/, ...GET_IS_404),
  wrong('leaves DELETE unanswered', /DELETE was answered 404/, ['app.all(', 'app.get(']),
  wrong('sends no Allow', /no "Allow: POST"/, [".set('Allow', 'POST')", '']),
  wrong('accepts any Host', /foreign Host was/, ['app.use(localhostHostValidation());', '']),
  wrong('accepts any Origin', /foreign Origin was/, ...ANY_ORIGIN),
];
