import { ensureToolListed, healthyServer, startInFront } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import type { Check } from '../../harness/case.ts';

const REACHES = 'The client reaches this machine directly, and an outside server through the proxy';

export default {
  title: "The company's proxy takes a Python client's request for this machine",
  beforeFails: { requirement: REACHES, symptom: 'Server returned an error response' },
  async run(bench) {
    const program = { entry: 'src/cases/network/company-proxy.ts' };
    const proxy = await startInFront(bench, 'Proxy', program, await healthyServer(bench));
    const port = /server is at [\d.]+:(\d+)/.exec(proxy.instance.output.stdout)![1];
    await bench.require(REACHES, async () => {
      for (const host of [`127.0.0.1:${port}`, `localhost:${port}`, 'mcp.example.com']) {
        const env = { HTTP_PROXY: proxy.url, SERVER_URL: `http://${host}` };
        ensureToolListed(await outputOfSubject(bench, 'Client', { env }));
      }
    });
  },
} satisfies Check;
