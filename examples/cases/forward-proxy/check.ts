import { ensureToolListed, healthyServer, startInFront } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import type { Check } from '../../harness/case.ts';

const LOCAL = 'With HTTP_PROXY set, the client lists the tools of a server on 127.0.0.1';

export default {
  title: "The company's proxy takes a request for this machine",
  beforeFails: { requirement: LOCAL, symptom: /Proxy.*502/ },
  needsNode: 'A web page cannot choose its proxy.',
  async run(bench) {
    const server = await healthyServer(bench);
    const proxy = await startInFront(
      bench,
      'Proxy',
      { entry: 'src/cases/network/company-proxy.ts' },
      server,
    );
    const env = {
      HTTP_PROXY: proxy.url,
      NO_PROXY: 'mcp.internal',
      NODE_OPTIONS: '--import=./src/cases/network/no-dns.ts',
    };
    const port = /server is at [\d.]+:(\d+)/.exec(proxy.instance.output.stdout)![1];
    const listsTools = (SERVER_URL: string) => async (): Promise<void> =>
      ensureToolListed(await outputOfSubject(bench, 'Client', { env: { ...env, SERVER_URL } }));

    if (!(await bench.require(LOCAL, listsTools(`http://127.0.0.1:${port}`)))) return;
    await bench.require(
      'The client reaches the same server by the name localhost',
      listsTools(`http://localhost:${port}`),
    );
    await bench.require(
      'The client still reaches a server that NO_PROXY already listed',
      listsTools(`http://mcp.internal:${port}`),
    );
    await bench.require(
      'The client still reaches an outside server through the proxy',
      listsTools('http://mcp.example.com'),
    );
  },
} satisfies Check;
