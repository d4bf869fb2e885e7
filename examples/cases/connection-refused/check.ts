import { ensureToolListed, healthyServer, startInFront } from '../../../src/cases/network/steps.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';
import { messageOf } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const WAITS =
  'A client that starts before its server says that it is waiting, and then lists the tools';

export default {
  title: 'The client starts before the server listens',
  beforeFails: { requirement: WAITS, symptom: 'ECONNREFUSED' },
  needsNode: 'Only a real socket can be refused.',
  async run(bench) {
    const open = Promise.withResolvers<Response>();
    const latePort = {
      entry: 'src/cases/network/late-port.ts',
      services: { OPEN_URL: () => open.promise },
    };
    const port = await startInFront(bench, 'Port', latePort, await healthyServer(bench));

    await bench.require('When its time is up, the client stops and names the address', async () => {
      const client = await bench.start('Client', {
        ...bench.subject,
        env: { SERVER_URL: port.url, WAIT_MS: '0' },
      });
      // A third line about waiting shows that it will not stop.
      const goesOn = new Promise<undefined>((resolve) =>
        client.onOutput(() => client.output.stderr.split(/wait/i).length > 3 && resolve(undefined)),
      );
      const exit = await Promise.race([client.exited, goesOn]);
      await client.kill();
      ensure(exit, 'It went on waiting after WAIT_MS had passed.');
      const { stderr } = client.output;
      ensure(exit.code !== 0 && stderr.includes(new URL(port.url).host), `It only said: ${stderr}`);
    });

    const waits = await bench.require(WAITS, async () => {
      const client = await bench.start('Client', {
        ...bench.subject,
        env: { SERVER_URL: port.url },
      });
      const refused = new Promise((resolve) => client.onOutput(resolve));
      await Promise.race([refused, client.exited]);
      open.resolve(new Response());
      ensure((await client.exited).code === 0, client.output.stderr.trim());
      ensureToolListed(client.output.stdout);
    });
    if (!waits) return;

    await bench.require(
      'The client does not repeat a request that the server answered with an error',
      async () => {
        let requests = 0;
        const SERVER_URL = async (): Promise<Response> => {
          requests++;
          return new Response('Not Found', { status: 404 });
        };
        const extras = { env: { WAIT_MS: '1000' }, services: { SERVER_URL } };
        const said = await outputOfSubject(bench, 'Client', extras).catch(messageOf);
        ensure(
          requests === 1,
          `It sent ${requests} requests to a server that answers 404, and said: ${said}`,
        );
      },
    );
  },
} satisfies Check;
