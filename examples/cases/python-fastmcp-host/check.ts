import { ensureCall } from '../../../src/cases/ensure-call.ts';
import { requireForeignRefused } from '../../../src/cases/python-rules.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';
import { connectHttp } from '../../../src/engine/client/connect.ts';
import { closeWith } from '../../../src/engine/client/connect.ts';
import type { Check } from '../../harness/case.ts';

const PUBLIC_NAME = 'A client calls the tool at mcp.example.com';

export default {
  title: 'Allow the public host name in fastmcp',
  beforeFails: { requirement: PUBLIC_NAME, symptom: 'Misdirected Request' },
  async run(bench) {
    const server = await serveUnderTest(bench);
    await bench.require(PUBLIC_NAME, () =>
      closeWith(
        bench,
        connectHttp('streamable-http', 'http://mcp.example.com/mcp', server.fetch),
      ).then(ensureCall),
    );
    await requireForeignRefused(server);
  },
} satisfies Check;
