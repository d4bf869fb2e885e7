import { endpointOf } from '../../../src/engine/connection.ts';
import { ensure, type Check } from '../../harness/case.ts';
import check, { answer } from '../client-registration/check.ts';

const CLIENT_ID = 'sample-registered-id';

export default {
  title: 'A Python client, and an authorisation server with no way to register',
  beforeFails: { ...check.beforeFails, symptom: 'PreRegistrationRequiredError' },
  async run(bench) {
    const server = endpointOf(async (url, init) => answer(new URL(url), init, false));
    const toServer = bench.fetchTo({ name: 'Server', ...server });
    await bench.require(check.beforeFails.requirement, async () => {
      const client = await bench.start('Client', {
        ...bench.subject,
        env: { CLIENT_ID },
        services: { SERVER_URL: toServer },
      });
      const link = (): string | undefined => /open (http\S+)\n/.exec(client.output.stdout)?.[1];
      const shown = new Promise<undefined>((resolve) =>
        client.onOutput(() => link() && resolve(undefined)),
      );
      const exit = await Promise.race([shown, client.exited]);
      ensure(!exit, exit?.failure?.message ?? 'The client ended before it showed a link.');
      // The link is the client's own, and redirects to the authorisation server.
      const { headers } = await fetch(link()!, { redirect: 'manual' });
      const id = new URL(headers.get('location')!).searchParams.get('client_id');
      ensure(id === CLIENT_ID, `The sign-in address has the client id ${id}.`);
    });
  },
} satisfies Check;
