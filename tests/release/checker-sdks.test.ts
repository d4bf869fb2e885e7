// The checker on real servers of each SDK: which SDK it names, and that the settings in its fixes mend the fault.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MATRIX_SERVERS } from '../../src/cases/compatibility-matrix.ts';
import { check } from '../../src/checker/check.ts';
import { createBalancer } from '../../src/engine/balancer/balancer.ts';
import { serveInstances } from '../../src/engine/balancer/instances.ts';
import { languageOf } from '../../src/engine/language.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { faultsOf } from '../support/checking.ts';
import { lacksToolchain } from '../support/toolchains.ts';

const run = (scenario) => runScenario(scenario, { runtime: nodeRuntime });
const LOCAL = 'http://localhost:3000';
const PUBLIC = 'http://mcp.example.com:3000';
const DEPRECATED = 'warning transport-mismatch';

const checkAt = (endpoint, url) => check(new URL(url), { endpoint, windowMs: 500 });

/** As a proxy that serves the endpoint under /prefix, and takes the prefix off. */
const underPrefix = (endpoint) => ({
  connect(options) {
    const connection = endpoint.connect(options);
    const fetch = (url, init) =>
      new URL(url).pathname.startsWith('/prefix/')
        ? connection.fetch(String(url).replace('/prefix/', '/'), init)
        : Promise.resolve(new Response('Not Found', { status: 404 }));
    return { ...connection, fetch };
  },
});

async function expectFix(checking, sdk, fault, setting) {
  const report = await checking;
  expect(report.sdk?.possible).toContain(sdk);
  expect(report.findings.find((each) => each.fault === fault)?.fix, fault).toContain(setting);
  return report;
}

async function expectFaults(checking, faults = []) {
  const report = await checking;
  const unsure = report.probes.filter(({ outcome }) => outcome === 'could-not-tell');
  expect([faultsOf(report), unsure, report.incomplete]).toEqual([faults, [], undefined]);
  return report;
}

const OTHERS = Object.values(MATRIX_SERVERS).filter(({ entry }) => languageOf(entry));

test.for(OTHERS)('no false alarm on $title', ({ entry, url, sseUrl }, { skip }) => {
  skip(lacksToolchain(languageOf(entry)));
  return run(async (bench) => {
    const server = await bench.serve('Server', { entry });
    for (const each of [url, sseUrl].filter(Boolean))
      await expectFaults(checkAt(server, each), each.endsWith('/sse') ? [DEPRECATED] : []);
  });
});

const SECURITY =
  'transport_security=TransportSecuritySettings(allowed_hosts=["mcp.example.com", "mcp.example.com:*"], allowed_origins=[])';
const PYTHON = {
  'python-1': {
    packages: '"mcp<2"',
    imports: 'from mcp.server.fastmcp import FastMCP',
    app: (options) => `with_tool(FastMCP("x", ${options})).streamable_http_app()`,
    sse: 'with_tool(FastMCP("x")).sse_app()',
    unguarded: 'host="0.0.0.0"',
    loopback: '',
    guard: SECURITY,
  },
  'python-2': {
    packages: '"mcp>=2,<3"',
    imports: 'from mcp.server.mcpserver import MCPServer',
    app: (options) => `with_tool(MCPServer("x")).streamable_http_app(${options})`,
    sse: 'with_tool(MCPServer("x")).sse_app()',
    unguarded: 'host="0.0.0.0"',
    loopback: '',
    guard: SECURITY,
  },
  fastmcp: {
    packages: 'fastmcp',
    imports: 'from fastmcp import FastMCP',
    app: (options) => `with_tool(FastMCP("x")).http_app(${options})`,
    sse: 'with_tool(FastMCP("x")).http_app(transport="sse", host_origin_protection=True)',
    unguarded: '',
    loopback: 'host_origin_protection=True',
    guard: 'host_origin_protection=True, allowed_hosts=["mcp.example.com"], allowed_origins=[]',
  },
};

/** One process has every variant, each under its own path. It listens on loopback, whatever `host` says. */
const pythonSource = ({
  packages,
  imports,
  app,
  sse,
  unguarded,
  loopback,
  guard,
}) => `# pip install ${packages}
import contextlib, os, uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from mcp.server.transport_security import TransportSecuritySettings
${imports}

def add(a: int, b: int) -> int:
    return a + b

def with_tool(mcp):
    mcp.tool()(add)
    return mcp

apps = {
    "/sessions": ${app(loopback)},
    "/unguarded": ${app(unguarded)},
    "/mended": ${app(`stateless_http=True, ${guard}`)},
    "": ${sse},
}

@contextlib.asynccontextmanager
async def lifespan(_):
    async with contextlib.AsyncExitStack() as stack:
        for app in apps.values():
            await stack.enter_async_context(app.router.lifespan_context(app))
        yield

routes = [Mount(path, app) for path, app in apps.items()]
uvicorn.run(Starlette(routes=routes, lifespan=lifespan), host="127.0.0.1", port=0, root_path=os.environ.get("ROOT_PATH", ""))
`;

describe.skipIf(lacksToolchain('python'))('Python', () => {
  test.each(Object.keys(PYTHON))('%s', { timeout: 120_000 }, (sdk) =>
    run(async (bench) => {
      const entry = 'examples/python/streamable_http.py';
      const program = { entry, files: { [entry]: pythonSource(PYTHON[sdk]) } };
      const [one, two] = await serveInstances(bench, program, 2);
      const balancer = createBalancer([one, two], { policy: 'round-robin' });
      const [own, other] =
        sdk === 'fastmcp'
          ? ['host_origin_protection', 'transport_security']
          : ['transport_security', 'fastmcp'];

      expect((await expectFaults(checkAt(one, `${LOCAL}/sessions/mcp`))).sdk.possible).toEqual([sdk]);
      await expectFix(
        checkAt(balancer, `${LOCAL}/sessions/mcp`),
        sdk,
        'wrong-instance',
        'stateless_http=True',
      );
      await expectFix(checkAt(one, `${LOCAL}/unguarded/mcp`), sdk, 'host-and-origin', own);
      const refused = checkAt(one, `${PUBLIC}/sessions/mcp`);
      const { findings } = await expectFix(refused, sdk, 'host-and-origin', 'allowed_hosts');
      expect(findings[0].fix).not.toContain(other);
      const mended = await expectFaults(checkAt(balancer, `${PUBLIC}/mended/mcp`));
      expect(mended.getStream).toBe(sdk === 'python-1' ? 'open' : 'not-offered');

      await expectFix(
        checkAt(underPrefix(one), `${LOCAL}/prefix/sse`),
        sdk,
        'lost-path-prefix',
        '--root-path',
      );
      const prefixed = await bench.serve('Prefixed', { ...program, env: { ROOT_PATH: '/prefix' } });
      await expectFaults(checkAt(underPrefix(prefixed), `${LOCAL}/prefix/sse`), [DEPRECATED]);
    }),
  );
});

function edited(entry, ...edits) {
  const source = edits.reduce((text, edit) => text.replace(...edit), readFileSync(entry, 'utf8'));
  return { entry, files: { [entry]: source } };
}

test.skipIf(lacksToolchain('go'))('Go', { timeout: 120_000 }, () =>
  run(async (bench) => {
    const entry = 'examples/cases/go-sdk/after.go';
    const pairOf = async (program) =>
      createBalancer(await serveInstances(bench, program, 2), { policy: 'round-robin' });
    const sessions = await pairOf({ entry: 'examples/go/sessions/main.go' });
    await expectFix(checkAt(sessions, `${LOCAL}/mcp`), 'go', 'wrong-instance', 'Stateless: true');

    const bare = await bench.serve('Bare', edited(entry, ['refuseWebPages(mux)', 'mux']));
    await expectFix(checkAt(bare, `${LOCAL}/mcp`), 'go', 'host-and-origin', 'NewCrossOriginProtection');
    await expectFix(checkAt(bare, `${PUBLIC}/mcp`), 'go', 'host-and-origin', 'DisableLocalhostProtection');
    await expectFix(
      checkAt(underPrefix(bare), `${LOCAL}/prefix/sse`),
      'go',
      'lost-path-prefix',
      'whole path',
    );

    const mended = edited(
      entry,
      ['refuseWebPages(mux)', 'http.NewCrossOriginProtection().Handler(mux)'],
      ['Stateless: true,', '$& DisableLocalhostProtection: true,'],
      ['"/sse"', '"/prefix/sse"'],
    );
    expect((await expectFaults(checkAt(await pairOf(mended), `${PUBLIC}/mcp`))).sdk.possible).toEqual(['go']);
    await expectFaults(checkAt(await bench.serve('Mended', mended), `${LOCAL}/prefix/sse`), [DEPRECATED]);
  }),
);

test('TypeScript', () =>
  run(async (bench) => {
    const serve = (name, ...edits) => bench.serve(name, edited(`examples/minimal/${name}.ts`, ...edits));
    for (const name of ['streamable-http', 'dual-era']) {
      const server = await serve(name);
      expect((await checkAt(server, `${LOCAL}/mcp`)).sdk.possible).toEqual(['typescript']);
      await expectFix(
        checkAt(server, `${PUBLIC}/mcp`),
        'typescript',
        'host-and-origin',
        'hostHeaderValidation',
      );
      const listed = await serve(
        name,
        ['localhostHostValidation()', 'hostHeaderValidation(["mcp.example.com"])'],
        ['localhostHostValidation', 'hostHeaderValidation'],
      );
      await expectFaults(checkAt(listed, `${PUBLIC}/mcp`));
    }
    const lost = checkAt(underPrefix(await serve('http-sse')), `${LOCAL}/prefix/sse`);
    expect(faultsOf(await lost)).toContain('error lost-path-prefix');
    const prefixed = await serve('http-sse', ["Transport('/message'", "Transport('/prefix/message'"]);
    await expectFix(
      checkAt(underPrefix(prefixed), `${LOCAL}/prefix/sse`),
      'typescript',
      'transport-mismatch',
      'sessionIdGenerator',
    );
  }));
