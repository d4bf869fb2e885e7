import { wrong } from '../attempt.ts';
import { SHARING, withoutSse } from '../python-edits.ts';

export default [
  withoutSse(['@app.get("/sse")', '']),
  SHARING,
  wrong('mounts the endpoint', /Streamable HTTP client|GET \/mcp/, [
    /app\.routes\.insert.*/,
    'app.mount("/mcp", StreamableHTTPASGIApp(manager))',
  ]),
  wrong(
    'keeps sessions, takes every method, and has no checks',
    /sse refuses.*200/,
    ['stateless=True, ', ''],
    [', methods=["POST"]', ''],
    [/security = .*/, 'security = None'],
  ),
];
