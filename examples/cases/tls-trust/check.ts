import { ensureToolListed, healthyServer, startInFront } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import { messageOf } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const TRUSTS =
  "The client lists the tools of a server whose certificate is from the company's authority";
const COMPANY_CA_FILE = 'src/cases/network/sample-company-ca.pem';

export default {
  title: "A certificate from the company's own authority",
  beforeFails: { requirement: TRUSTS, symptom: 'self-signed certificate in certificate chain' },
  needsNode:
    'A web page cannot choose which certificates to trust. The certificates are sample data.',
  async run(bench) {
    const server = await healthyServer(bench);
    const front = (name: string, CERTIFICATE: string): Promise<{ url: string }> =>
      startInFront(
        bench,
        name,
        { entry: 'src/cases/network/tls-front.ts', env: { CERTIFICATE } },
        server,
      );
    const run = (SERVER_URL: string, env?: Record<string, string>): Promise<string> =>
      outputOfSubject(bench, 'Client', { env: { SERVER_URL, COMPANY_CA_FILE, ...env } });

    const company = await front('Company TLS', 'company-chain');
    const trusts = await bench.require(TRUSTS, async () =>
      ensureToolListed(await run(company.url)),
    );
    if (!trusts) return;

    const stranger = await front('Stranger TLS', 'stranger');
    await bench.require(
      'The client still refuses a certificate that nobody vouches for',
      async () => {
        const refusal = await run(stranger.url).then(() => undefined, messageOf);
        ensure(
          refusal !== undefined,
          'It connected. Anyone on the network could pose as the server.',
        );
        ensure(/certificate/.test(refusal), `It failed for another reason: ${refusal}`);
      },
    );

    await bench.require('The client still trusts what Node trusted before', async () =>
      ensureToolListed(
        await run(stranger.url, { NODE_EXTRA_CA_CERTS: 'src/cases/network/sample-stranger.pem' }),
      ),
    );
  },
} satisfies Check;
