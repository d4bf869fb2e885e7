// The settings that mend a fault, in each SDK. tests/release/checker-sdks.test.ts applies them to real servers.
import { SDKS, type Sdk } from '../report.ts';
import { RULES, type RuleName } from '../rules.ts';

type Settings = Partial<Record<Sdk, string>>;

const SECURITY =
  'pass transport_security=TransportSecuritySettings(allowed_hosts=["mcp.example.com", "mcp.example.com:*"], allowed_origins=[…])';
const FASTMCP_LISTS = 'allowed_hosts=["mcp.example.com"] and allowed_origins=[…] to run() or http_app()';
const PYTHON_GUARD: Settings = {
  'python-1': `${SECURITY} to FastMCP()`,
  'python-2': `${SECURITY} to run(), streamable_http_app() or sse_app()`,
};
const ROOT_PATH = 'run the app with uvicorn’s --root-path /prefix if a proxy takes the prefix off';

const STATELESS: Settings = {
  typescript: 'make a Streamable HTTP transport for each request, with sessionIdGenerator: undefined',
  'python-1': 'pass stateless_http=True to FastMCP(), and serve streamable_http_app()',
  'python-2': 'pass stateless_http=True to run("streamable-http") or streamable_http_app()',
  fastmcp: 'pass stateless_http=True to run("http") or http_app()',
  go: 'pass &mcp.StreamableHTTPOptions{Stateless: true} to NewStreamableHTTPHandler',
};

const SETTINGS: Partial<Record<RuleName, [goal: string, Settings]>> = {
  wrongInstance: ['To serve without sessions', STATELESS],
  wrongInstanceSse: ['To serve without sessions', STATELESS],
  deprecated: ['To serve Streamable HTTP without sessions', STATELESS],
  endpointEvent: [
    'To add the prefix',
    {
      typescript: 'write the whole path in new SSEServerTransport("/prefix/message", res)',
      'python-1': ROOT_PATH,
      'python-2': ROOT_PATH,
      fastmcp: ROOT_PATH,
      go: 'let the whole path reach NewSSEHandler, with no proxy or http.StripPrefix taking the prefix off',
    },
  ],
  foreignOrigin: [
    'To check Origin',
    {
      ...PYTHON_GUARD,
      fastmcp: `use version 4, and pass host_origin_protection=True, ${FASTMCP_LISTS}`,
      go: 'wrap the handler in http.NewCrossOriginProtection().Handler()',
    },
  ],
  guardTooStrict: [
    'To admit your own names',
    {
      typescript: 'use hostHeaderValidation(["mcp.example.com"]) in place of localhostHostValidation()',
      ...PYTHON_GUARD,
      fastmcp: `pass ${FASTMCP_LISTS}`,
      go: 'set DisableLocalhostProtection: true, since the guard has no list, and check r.Host in a handler of your own',
    },
  ],
};

/** The fix that holds for any SDK, and then the settings of each SDK that may have answered. */
export function fixFor(rule: RuleName, possible: Sdk[] = []): string {
  const [goal, settings] = SETTINGS[rule] ?? [];
  const known = possible.filter((sdk) => settings?.[sdk]);
  const sentences = [...new Set(known.map((sdk) => settings![sdk]))].map((setting, index) => {
    const names = known.filter((sdk) => settings![sdk] === setting).map((sdk) => SDKS[sdk]);
    return `${index === 0 ? `${goal} in` : 'In'} ${names.join(' or ')}, ${setting}.`;
  });
  return [RULES[rule].fix, ...sentences].join(' ');
}
