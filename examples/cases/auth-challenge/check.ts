import { ClientCredentialsProvider } from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RawRequest } from '../../client/grading.ts';
import { ensureCall, ensureRun, MCP_URL } from '../../../src/cases/ensure-call.ts';
import {
  SAMPLE_ISSUER,
  sampleAuthorisation,
  withToken,
} from '../../../src/cases/sample-authorisation.ts';
import { serveUnderTest } from '../../../src/cases/server-rules.ts';
import { INITIALIZE, requireKeptApart } from '../../../src/cases/steps.ts';
import { closeWith } from '../../../src/engine/client/connect.ts';
import { connectOver } from '../../../src/engine/client/legacy.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { ensureCallRefused, send } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';

const SIGNS_IN = 'A client with no token finds the issuer, gets a token and calls the tool';
const NO_METADATA = 'The 401 has no resource_metadata in its WWW-Authenticate header.';
const INNER_HOP = 'http://127.0.0.1:3101';

export default {
  title: 'A 401 that says where to sign in',
  beforeFails: { requirement: SIGNS_IN, symptom: 'Invalid OAuth error response' },
  async run(bench) {
    const issuer = sampleAuthorisation(bench);
    let introspect = issuer.settings.services!.INTROSPECTION_URL!;
    const server = await serveUnderTest(bench, {
      ...issuer.settings,
      services: { INTROSPECTION_URL: (url, init) => introspect(url, init) },
    });
    const toIssuer = bench.fetchTo(issuer);
    const bearing = (token: string): RawRequest => ({
      headers: { authorization: `Bearer ${token}` },
    });

    let client!: RepoClient;
    const signedIn = await bench.require(SIGNS_IN, async () => {
      const transport = new StreamableHTTPClientTransport(new URL(MCP_URL), {
        // No `expectedIssuer`: like a host, this client knows nothing but the server's URL.
        authProvider: new ClientCredentialsProvider({ clientId: 'sample', clientSecret: 'sample' }),
        fetch: (url, init) =>
          (new URL(url).origin === SAMPLE_ISSUER ? toIssuer : server.fetch)(url, init),
      });
      client = await closeWith(bench, connectOver(transport));
      await ensureCall(client);
    });
    if (!signedIn) return;

    await bench.require('Every request needs a good token', async () => {
      await ensureCallRefused(server, 'A call with no token', 401, {});
      await ensureCallRefused(server, 'A call with a made-up token', 401, bearing('made-up'));
    });
    await bench.require(
      'Behind a proxy, the 401 and the metadata name the public URL',
      async () => {
        const { headers } = await send(server.fetch, {
          url: `${INNER_HOP}/mcp`,
          message: INITIALIZE,
        });
        const named = /resource_metadata="(.*?)"/.exec(headers.get('www-authenticate') ?? '')?.[1];
        ensure(named, NO_METADATA);
        const { origin, pathname } = new URL(named);
        ensure(
          origin === new URL(MCP_URL).origin,
          `The 401 names ${named}, which no client can reach.`,
        );
        const { resource } = (await (await server.fetch(INNER_HOP + pathname)).json()) as {
          resource: string;
        };
        ensure(resource === MCP_URL, `The metadata's resource is ${resource}, not ${MCP_URL}.`);
      },
    );
    await bench.require('A token that was issued for another service gets 401', () =>
      ensureCallRefused(
        server,
        'The call',
        401,
        bearing(issuer.issue('client', 'https://billing.example.com/mcp')),
      ),
    );
    await bench.require('The 401 for a bad token names the metadata too', async () => {
      const { headers } = await send(server.fetch, { ...bearing('made-up'), message: INITIALIZE });
      ensure(headers.get('www-authenticate')?.includes('resource_metadata='), NO_METADATA);
    });
    await bench.require('A refresh token gets 401', () => {
      const token = issuer.issue('client', MCP_URL, 'refresh_token');
      return ensureCallRefused(server, 'The call', 401, bearing(token));
    });
    await requireKeptApart(bench, server.github, async () => {
      const fetch = bench.fetchTo(server.process, { from: 'Second client' });
      const token = issuer.issue('second', MCP_URL);
      return [client, await ensureRun(bench, 'streamable-http', withToken(fetch, token))];
    });
    await bench.require('A token that cannot be checked gets 500', async () => {
      bench.emit({ type: 'note', text: 'The issuer stops answering.' });
      introspect = async () => new Response('', { status: 503 });
      await ensureCallRefused(server, 'The call', 500, bearing(issuer.issue('client', MCP_URL)));
    });
  },
} satisfies Check;
