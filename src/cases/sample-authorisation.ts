// A stand-in for an OAuth authorisation server. Its tokens are sample data, and protect nothing.
import { endpointOf, type Fetch } from '../engine/connection.ts';
import type { Program } from '../engine/runtime.ts';
import type { Bench, Party } from '../engine/scenario.ts';

export const SAMPLE_ISSUER = 'https://auth.example.com';
const LIFETIME_S = 3600;

export interface SampleAuthorisation extends Party {
  issue(user: string, audience: string, type?: string): string;
  /** What a server needs in order to check this issuer's tokens. */
  readonly settings: Omit<Program, 'entry'>;
}

export function sampleAuthorisation(bench: Bench): SampleAuthorisation {
  const tokens = new Map<string, { sub: string; aud: string; exp: number; token_type?: string }>();

  function issue(sub: string, aud: string, type?: string): string {
    const token = `sample-token-${tokens.size + 1}-for-${sub}`;
    tokens.set(token, { sub, aud, exp: Math.floor(Date.now() / 1000) + LIFETIME_S, token_type: type });
    return token;
  }

  const answer: Fetch = async (url, init) => {
    const form = new URLSearchParams(String(init?.body ?? ''));
    switch (new URL(url).pathname) {
      case '/.well-known/oauth-authorization-server':
        return Response.json({
          issuer: SAMPLE_ISSUER,
          authorization_endpoint: `${SAMPLE_ISSUER}/authorize`,
          token_endpoint: `${SAMPLE_ISSUER}/token`,
          response_types_supported: ['code'],
          grant_types_supported: ['client_credentials'],
        });
      case '/token':
        return Response.json({
          access_token: issue('client', form.get('resource') ?? ''),
          token_type: 'Bearer',
          expires_in: LIFETIME_S,
        });
      case '/introspect': {
        const claims = tokens.get(form.get('token') ?? '');
        return Response.json({ active: claims !== undefined, ...claims });
      }
      default:
        return Response.json({ error: 'not_found' }, { status: 404 });
    }
  };

  const party = { name: 'Sample issuer', ...endpointOf(answer) };
  const fromServer = bench.fetchTo(party, { from: 'Server' });
  return {
    ...party,
    issue,
    settings: {
      env: { AUTH_ISSUER: SAMPLE_ISSUER, INTROSPECTION_AUTHORIZATION: 'Bearer sample-server-credential' },
      services: {
        INTROSPECTION_URL: (_url, init) => fromServer(`${SAMPLE_ISSUER}/introspect`, init),
      },
    },
  };
}

/** The same `fetch`, sending a bearer token with every request. */
export function withToken(fetch: Fetch, token: string): Fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${token}`);
    return fetch(url, { ...init, headers });
  };
}
