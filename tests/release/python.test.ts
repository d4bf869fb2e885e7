// The Python example servers, and what /migrate/python/ says beside its cases.
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { ensureRun, ensureTrueResult, MCP_URL, SSE_URL } from '../../src/cases/ensure-call.ts';
import { freshGitHub } from '../../src/cases/fresh-github.ts';
import { twoWorkersOf } from '../../src/cases/python-rules.ts';
import { send, toolCall } from '../../src/cases/raw-request.ts';
import { INITIALIZE } from '../../src/cases/steps.ts';
import { closeWith, connectStdio, QUICK_SAMPLE } from '../../src/engine/client/connect.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { lacksToolchain } from '../support/toolchains.ts';

const run = (scenario) => runScenario(scenario, { runtime: nodeRuntime });
const PUBLIC = 'https://mcp.example.com';
const SOON = { timeout: 20_000 };

/** Serves a case's after.py with these edits. Whatever a URL's host, the request goes to that process. */
async function serveEdited(bench, name, ...edits) {
  const entry = `examples/cases/python-${name}/after.py`;
  const source = edits.reduce(
    (text, [find, replacement]) => {
      expect(text).toMatch(find);
      return text.replace(find, replacement);
    },
    readFileSync(entry, 'utf8'),
  );
  const github = freshGitHub();
  const server = await bench.serve('Server', {
    entry,
    files: { [entry]: source },
    services: github.services,
  });
  const fetch = bench.fetchTo(server);
  /** How /mcp and /sse answer a new client. Each has its own connection, since a refusal at /sse closes one. */
  const statuses = async (base = 'http://localhost:3000', headers = {}) => [
    (await send(bench.fetchTo(server), { url: `${base}/mcp`, headers, message: INITIALIZE })).status,
    (await send(bench.fetchTo(server), { url: `${base}/sse`, headers, method: 'GET' })).status,
  ];
  return { server, github, fetch, statuses };
}

describe.skipIf(lacksToolchain('python'))('the Python example servers', () => {
  test('stdio.py answers as the TypeScript server does, reports progress, and ends with its input', () =>
    run(async (bench) => {
      const [python, typescript] = await Promise.all(
        ['examples/python/stdio.py', 'examples/servers/stdio.ts'].map((entry) =>
          bench.start(entry, { entry }),
        ),
      );
      const [client, reference] = await Promise.all(
        [python, typescript].map((each) => closeWith(bench, connectStdio(each))),
      );
      for (const repo of ['lighthouse', 'attic'])
        expect((await client.call({ ...QUICK_SAMPLE, repo })).stats).toEqual(
          (await reference.call({ ...QUICK_SAMPLE, repo })).stats,
        );
      for (const [repo, error] of [
        ['missing', 'was not found'],
        ['blocked', 'is blocked'],
        ['rate-limited', 'Rate limited'],
        ['..', 'Expected a GitHub repository name'],
        ['a/b', 'should match pattern'],
      ])
        expect((await client.call({ ...QUICK_SAMPLE, repo })).error).toContain(error);
      await client.call(QUICK_SAMPLE, { onProgress() {} });
      expect(python.output.stdout).toContain('notifications/progress');
      python.endInput();
      expect(await python.exited).toEqual({ code: 0 });
    }));

  test.for([
    ['http_sse', ['http-sse'], { method: 'GET', url: SSE_URL }],
    ['streamable_http', ['streamable-http', 'modern'], { url: MCP_URL, message: INITIALIZE }],
  ])('%s.py serves %j, with no session header and no foreign Host or Origin', ([name, kinds, request]) =>
    run(async (bench) => {
      const { invent, services } = freshGitHub();
      const server = await bench.serve('Server', { entry: `examples/python/${name}.py`, services });
      for (const kind of kinds)
        await ensureTrueResult(await ensureRun(bench, kind, bench.fetchTo(server)), invent());
      const answer = (headers) => send(bench.fetchTo(server), { ...request, headers });
      expect((await answer()).headers.has('mcp-session-id')).toBe(false);
      expect((await answer({ host: 'other.example' })).status).toBe(421);
      expect((await answer({ origin: 'https://other.example' })).status).toBe(403);
    }),
  );
});

describe.skipIf(lacksToolchain('python'))('/migrate/python/', () => {
  const SECURITY = 'TransportSecuritySettings(allowed_hosts=["mcp.example.com"])';
  const IMPORT_SECURITY = [
    'PORT =',
    'from mcp.server.transport_security import TransportSecuritySettings\nPORT =',
  ];

  test.for([
    ['sdk-1', IMPORT_SECURITY, ['port=PORT', `port=PORT, transport_security=${SECURITY}`]],
    ['fastmcp', ['host_origin_protection=True', '$&, allowed_hosts=["mcp.example.com"]']],
    ['fastapi', ['allowed_hosts=[', '$&"mcp.example.com", ']],
  ])('%s: a public host name is allowed where the table says', ([name, ...edits]) =>
    run(async (bench) => {
      const { statuses } = await serveEdited(bench, name, ...edits);
      expect(await statuses(PUBLIC)).toEqual([200, 200]);
      expect(await statuses('https://other.example')).toEqual([421, 421]);
    }),
  );

  test('a hand-wired /sse answers any host while FastMCP’s /mcp gives 421, even to localhost with no port', () =>
    run(async (bench) => {
      const { statuses } = await serveEdited(
        bench,
        'fastapi',
        ['"/messages/", security_settings=security', '"/messages/"'],
        [/manager = .*/, 'mcp.streamable_http_app()\nmanager = mcp.session_manager'],
      );
      expect(await statuses(PUBLIC)).toEqual([421, 200]);
      expect(await statuses('http://localhost')).toEqual([421, 200]);
      expect(await statuses()).toEqual([200, 200]);
    }));

  test('FastAPI’s dependencies do not guard the new route', () =>
    run(async (bench) => {
      const { statuses } = await serveEdited(bench, 'fastapi', [
        'app = FastAPI(',
        'from fastapi import Depends\nfrom fastapi.security import HTTPBearer\n$&dependencies=[Depends(HTTPBearer())], ',
      ]);
      expect(await statuses()).toEqual([200, 401]);
    }));

  test.for([
    ['the new app covers both transports', 'app', [401, 401]],
    ['the app from sse_app() is lost', 'old', [200, 200]],
  ])('middleware on %s', ([, app, expected]) =>
    run(async (bench) => {
      const { statuses } = await serveEdited(bench, 'sdk-2', [
        /app\.routes\.extend.*/,
        `from starlette.responses import Response
old = mcp.sse_app()
${app}.add_middleware(lambda app: lambda scope, *rest: (Response(status_code=401) if scope["type"] == "http" else app)(scope, *rest))
app.routes.extend(old.routes)`,
      ]);
      expect(await statuses()).toEqual(expected);
    }),
  );

  test('fastmcp is mounted with its own lifespan, and with the old routes copied', () =>
    run(async (bench) => {
      const { statuses } = await serveEdited(bench, 'fastmcp', [
        'if __name__',
        `from contextlib import asynccontextmanager
from fastapi import FastAPI
mcp_app = app
@asynccontextmanager
async def lifespan(app):
    async with mcp_app.lifespan(app):
        yield
app = FastAPI(lifespan=lifespan)
app.mount("/", mcp_app)
$&`,
      ]);
      expect(await statuses()).toEqual([200, 200]);
    }));

  const VERIFIER = `from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
class Verifier:
    async def verify_token(self, token):
        return AccessToken(token=token, client_id="a", scopes=[]) if token == "right" else None
AUTH = {"token_verifier": Verifier(), "auth": AuthSettings(issuer_url="http://localhost:1", resource_server_url=None)}
PORT =`;
  const STATIC_TOKENS = `from fastmcp.server.auth.providers.jwt import StaticTokenVerifier
AUTH = {"auth": StaticTokenVerifier({"right": {"client_id": "a"}})}
PORT =`;

  test.for([
    ['sdk-1', VERIFIER],
    ['sdk-2', VERIFIER],
    ['fastmcp', STATIC_TOKENS],
  ])('%s: the constructor’s authentication guards both transports', ([name, auth]) =>
    run(async (bench) => {
      const { statuses } = await serveEdited(bench, name, ['PORT =', auth], ['"github-stats"', '$&, **AUTH']);
      expect(await statuses()).toEqual([401, 401]);
      expect(await statuses(undefined, { authorization: 'Bearer right' })).toEqual([200, 200]);
    }),
  );

  test('a fastmcp OAuth provider issues tokens for the path of the last http_app()', () =>
    run(async (bench) => {
      const { server } = await serveEdited(
        bench,
        'fastmcp',
        [
          'PORT =',
          `from fastmcp.server.auth.providers.github import GitHubProvider
from key_value.aio.stores.memory import MemoryStore
AUTH = GitHubProvider(client_id="a", client_secret="b", jwt_signing_key=b"c" * 32, base_url="http://localhost:3000", client_storage=MemoryStore())
$&`,
        ],
        ['"github-stats"', '$&, auth=AUTH'],
        ['if __name__', 'print("Audience", AUTH.jwt_issuer.audience)\n$&'],
      );
      await vi.waitFor(() => expect(server.output.stdout).toContain('Audience http://localhost:3000/sse'));
    }));

  const LIFESPAN = `from contextlib import asynccontextmanager
@asynccontextmanager
async def lifespan(server):
    print("Lifespan entered")
    yield {}
PORT =`;
  const TOOLS = `import asyncio
from pydantic import BaseModel
class Answer(BaseModel):
    yes: bool
@mcp.tool()
async def ask(ctx: Context) -> str:
    return str(await ctx.elicit("Sure?", Answer))
@mcp.tool()
async def wait() -> str:
    print("Tool began")
    try:
        await asyncio.Event().wait()
    finally:
        print("Tool cancelled")
# Serves /mcp.`;
  const call = (name) => ({ id: 1, method: 'tools/call', params: { name, arguments: {} } });

  test.for([
    ['sdk-1', 'mcp.server.fastmcp', 2, /elicitation\/create/],
    ['sdk-2', 'mcp.server.mcpserver', 1, /back-channel/],
    ['fastmcp', 'fastmcp', 1, /back-channel/],
  ])(
    '%s: what a stateless /mcp does to a lifespan, a question and a dropped call',
    ([name, module, entries, asked]) =>
      run(async (bench) => {
        const { server, github, fetch } = await serveEdited(
          bench,
          name,
          ['PORT =', `from ${module} import Context\n${LIFESPAN}`],
          ['"github-stats"', '$&, lifespan=lifespan'],
          ['# Serves /mcp.', TOOLS],
        );
        const post = (message, signal) =>
          fetch(MCP_URL, {
            method: 'POST',
            headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
            body: JSON.stringify({ jsonrpc: '2.0', ...message }),
            signal,
          });
        const printed = (text) => vi.waitFor(() => expect(server.output.stdout).toContain(text), SOON);

        await send(fetch, { message: toolCall(github.invent()) });
        const connection = new AbortController();
        post(call('wait'), connection.signal).catch(() => {});
        await printed('Tool began');
        expect(server.output.stdout.match(/Lifespan entered/g)).toHaveLength(entries);
        connection.abort();
        await printed('Tool cancelled');

        const { value } = await (await post(call('ask'))).body.getReader().read();
        expect(new TextDecoder().decode(value)).toMatch(asked);
      }),
  );

  test('HTTP+SSE fails on two workers, though /mcp is stateless', () =>
    run(async (bench) => {
      const { server } = await serveEdited(bench, 'workers', [
        'if __name__',
        'app.routes.extend(mcp.sse_app().routes)\n$&',
      ]);
      const [a, b] = await twoWorkersOf(server, bench);
      const { value } = await (await a(SSE_URL)).body.getReader().read();
      const url = new URL(/\/messages\/\S+/.exec(new TextDecoder().decode(value))[0], SSE_URL).href;
      expect(await send(b, { url, message: INITIALIZE })).toMatchObject({
        status: 404,
        body: 'Could not find session',
      });
    }));
});
