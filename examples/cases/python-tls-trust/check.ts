import { ensureToolListed, healthyServer, startInFront } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import { messageOf } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const TRUSTS =
  "The client lists the tools of a server whose certificate is from the company's authority";
const COMPANY_CA_FILE = 'src/cases/network/sample-company-ca.pem';

export default {
  title: "A Python client, and a sample certificate from the company's own authority",
  beforeFails: { requirement: TRUSTS, symptom: 'CERTIFICATE_VERIFY_FAILED' },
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
    if (!(await bench.require(TRUSTS, async () => ensureToolListed(await run(company.url)))))
      return;
    const stranger = await front('Stranger TLS', 'stranger');
    await bench.require(
      "The client refuses a stranger's certificate, unless SSL_CERT_FILE holds it",
      async () => {
        const refusal = await run(stranger.url).catch(messageOf);
        ensure(refusal.includes('CERTIFICATE_VERIFY_FAILED'), `It was not refused: ${refusal}`);
        ensureToolListed(
          await run(stranger.url, { SSL_CERT_FILE: 'src/cases/network/sample-stranger.pem' }),
        );
      },
    );
  },
} satisfies Check;
