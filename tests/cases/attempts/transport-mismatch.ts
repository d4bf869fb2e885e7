import { wrong } from '../attempt.ts';
import {
  CLOSES_ON_DISCONNECT,
  GET_IS_404,
  KEEPS_SESSIONS,
  ONE_MCP_SERVER,
  ONE_SSE_TRANSPORT,
  SERVER_AT_MODULE_LEVEL,
} from '../common-attempts.ts';

export default [
  wrong('removes /sse', /HTTP\+SSE client.*404/, ["app.get('/sse'", "app.get('/gone'"]),
  wrong('uses one McpServer for both transports', /Already connected/, ONE_MCP_SERVER),
  wrong(
    'closes one McpServer after each request',
    /same time/,
    ...CLOSES_ON_DISCONNECT,
    ...SERVER_AT_MODULE_LEVEL,
  ),
  wrong('keeps one HTTP+SSE transport', /same time/, ...ONE_SSE_TRANSPORT),
  wrong('keeps sessions', /no session id/, ...KEEPS_SESSIONS),
  wrong('answers with JSON', /no progress/, [
    'Generator: undefined',
    'Generator: undefined, enableJsonResponse: true',
  ]),
  wrong('closes the McpServer with the response', /tool was aborted/, ...CLOSES_ON_DISCONNECT),
  wrong('leaves GET unanswered', /GET was answered 404/, ...GET_IS_404),
];
