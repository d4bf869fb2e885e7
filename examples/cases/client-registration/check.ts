import { outputOfSubject } from '../../../src/cases/steps.ts';
import { endpointOf } from '../../../src/engine/connection.ts';
import { messageOf } from '../../../src/engine/wait.ts';
import { ensure, type Check } from '../../harness/case.ts';

const STARTS =
  'Sign-in starts with the registered id, at an authorisation server that registers nobody';
const CLIENT_ID = 'sample-registered-id';

/** A sample MCP server that is its own authorisation server, as far as the start of a sign-in. */
export function answer(url: URL, init: RequestInit | undefined, registers: boolean): Response {
  const { origin, pathname } = url;
  const metadataPath = '/.well-known/oauth-protected-resource/mcp';
  if (pathname === metadataPath)
    return Response.json({ resource: `${origin}/mcp`, authorization_servers: [origin] });
  if (pathname === '/.well-known/oauth-authorization-server')
    return Response.json({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: registers ? `${origin}/register` : undefined,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
    });
  if (pathname === '/register' && registers)
    return Response.json(
      { ...JSON.parse(String(init?.body)), client_id: 'sample-new-id' },
      { status: 201 },
    );
  const headers = { 'www-authenticate': `Bearer resource_metadata="${origin}${metadataPath}"` };
  return new Response(null, { status: 401, headers });
}

export default {
  title: 'An authorisation server with no way to register',
  beforeFails: { requirement: STARTS, symptom: 'does not support dynamic client registration' },
  async run(bench) {
    /** The client id in the address that the program tells its user to open. */
    async function idUsed(
      env: Record<string, string>,
      registers: boolean,
    ): Promise<string | undefined> {
      const server = endpointOf(async (url, init) => answer(new URL(url), init, registers));
      const services = { SERVER_URL: bench.fetchTo({ name: 'Server', ...server }) };
      const output = await outputOfSubject(bench, 'Client', { env, services });
      return /\/authorize\?\S*client_id=([\w-]+)/.exec(output)?.[1];
    }

    const starts = await bench.require(STARTS, async () => {
      const id = await idUsed({ CLIENT_ID }, false);
      ensure(
        id === CLIENT_ID,
        `The sign-in address has the client id ${id}, and not the one in CLIENT_ID.`,
      );
    });
    if (!starts) return;

    await bench.require(
      'With no id given, the client still registers itself where it can',
      async () => {
        const id = await idUsed({}, true);
        ensure(
          id === 'sample-new-id',
          `The sign-in address has the client id ${id}, which was never issued.`,
        );
      },
    );

    await bench.require('An id from one authorisation server is not sent to another', async () => {
      const id = await idUsed({ CLIENT_ID, AUTH_ISSUER: 'https://auth.example.com' }, true).catch(
        messageOf,
      );
      ensure(id !== CLIENT_ID, 'The id was sent to an authorisation server that did not issue it.');
    });
  },
} satisfies Check;
