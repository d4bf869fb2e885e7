import { send, serveAttempt, type RawRequest } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { MCP_URL } from '../../../src/cases/ensure-call.ts';
import { requireOwnResults } from '../../../src/cases/steps.ts';
import { closeWith } from '../../../src/engine/client/connect.ts';

const REVISION = '2026-07-28';
const META = {
  'io.modelcontextprotocol/protocolVersion': REVISION,
  'io.modelcontextprotocol/clientCapabilities': {},
};
const LISTS = 'A 2026-07-28 client connects and lists the tools';

function request(method: string, params: object, headers?: Record<string, string>): RawRequest {
  return {
    message: { id: 1, method, params },
    headers: { 'mcp-protocol-version': REVISION, 'mcp-method': method, ...headers },
  };
}

const FAULTY_REQUESTS = {
  'whose Mcp-Method differs from its body': request(
    'tools/list',
    { _meta: META },
    { 'mcp-method': 'prompts/list' },
  ),
  'whose Mcp-Name differs from its body': request(
    'tools/call',
    { _meta: META, name: 'github_repo_stats', arguments: {} },
    { 'mcp-name': 'another_tool' },
  ),
  'whose MCP-Protocol-Version differs from its body': request(
    'tools/list',
    { _meta: META },
    { 'mcp-protocol-version': '2025-11-25' },
  ),
  'with no Mcp-Method': {
    ...request('tools/list', { _meta: META }),
    headers: { 'mcp-protocol-version': REVISION },
  },
  'with no _meta': request('tools/list', {}),
};

export default {
  title: 'A server offers 2026-07-28 and answers in the old shape',
  beforeFails: { requirement: LISTS, symptom: 'missing required resultType' },
  async run(bench) {
    const { connectModern } = await import('../../../src/engine/client/modern.ts');
    const { github, fetch, connect } = await serveAttempt(bench);
    const lists = await bench.require(LISTS, async () => {
      const { sdk } = await closeWith(bench, connectModern(MCP_URL, fetch));
      ensure((await sdk.listTools()).tools.length > 0, 'The server listed no tools.');
    });
    if (!lists) return;

    await bench.require(
      'server/discover and tools/list give resultType, ttlMs and cacheScope',
      async () => {
        for (const method of ['server/discover', 'tools/list']) {
          const { body } = await send(fetch, request(method, { _meta: META }));
          const missing = ['resultType', 'ttlMs', 'cacheScope'].filter(
            (name) => !body.includes(`"${name}"`),
          );
          ensure(
            missing.length === 0,
            `The result of ${method} has no ${missing.join(' and no ')}.`,
          );
        }
      },
    );
    await bench.require(
      'A request with a wrong or missing header, or with no _meta, gets 400',
      async () => {
        for (const [fault, faulty] of Object.entries(FAULTY_REQUESTS)) {
          const { status } = await send(fetch, faulty);
          ensure(status === 400, `A request ${fault} was answered ${status}.`);
        }
      },
    );
    await requireOwnResults(bench, github, (from) => connect('modern', from));
  },
} satisfies Check;
