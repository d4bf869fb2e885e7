// Wrong programs that suit several Python migrations. Python is slow to start, so one attempt often makes two mistakes.
import { wrong } from './attempt.ts';

export const withoutSse = (edit = [/app\.routes\.extend.*/, '']) =>
  wrong('drops /sse', /HTTP\+SSE client.*404/, edit);

/** Keeps each call's repository in a module variable, so it passes for as long as calls take turns. */
const SHARES_STATE = [
  'PORT = ',
  `import repo_stats
ask, latest = repo_stats.get_repository, []
async def remembering(name):
    latest[:] = [name]
    await ask(name)
    return await ask(latest[0])
repo_stats.get_repository = remembering
PORT = `,
];

export const SHARING = wrong('shares state between calls', /same time.*was told about/, SHARES_STATE);

export const REFUSES_2026 = [
  'if __name__',
  `from starlette.responses import Response
inner = app
async def app(scope, receive, send):
    is_modern = (b"mcp-protocol-version", b"2026-07-28") in scope.get("headers", [])
    await (Response(status_code=400) if is_modern else inner)(scope, receive, send)
if __name__`,
];
