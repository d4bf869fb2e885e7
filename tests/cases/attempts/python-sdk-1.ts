import { wrong } from '../attempt.ts';
import { SHARING, withoutSse } from '../python-edits.ts';

export default [
  withoutSse(),
  SHARING,
  wrong('passes stateless_http to run()', /TypeError.*unexpected keyword argument 'stateless_http'/, [
    /uvicorn\.run.*/,
    'mcp.run(transport="streamable-http", stateless_http=True)',
  ]),
  // The SDK decides on its checks from the constructor's host. This program still listens on loopback.
  wrong(
    'keeps sessions, holds GET open, and has no checks',
    /sse refuses.*200/,
    ['stateless_http=True', 'host="0.0.0.0"'],
    ['mcp.settings.host', '"127.0.0.1"'],
    [/app\.routes\.insert.*/, ''],
  ),
];
