import type { Fetch } from '../engine/connection.ts';

const API_ORIGIN = 'https://api.github.com';
const REPOSITORY_PATH = /^\/repos\/[\w-]+\/[\w.-]+$/;

/**
 * Only the repository's name goes to `send`: no token, cookie, query, body or header of the
 * program's. That also spares the request a preflight.
 */
export function gitHubThrough(send: Fetch): Fetch {
  return async (url, { method = 'GET', signal } = {}) => {
    const { pathname } = new URL(url);
    if (method !== 'GET' || !REPOSITORY_PATH.test(pathname))
      return Response.json(
        { message: 'From this sandbox, the live GitHub answers only GET /repos/{owner}/{repo}' },
        { status: 403 },
      );
    const answer = await send(API_ORIGIN + pathname, {
      headers: { accept: 'application/vnd.github+json' },
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal,
    });
    // `fetch` has decompressed the body. On a real socket, the compressed length would cut it short.
    const headers = new Headers(answer.headers);
    for (const name of ['content-length', 'content-encoding']) headers.delete(name);
    return new Response(answer.body, { status: answer.status, statusText: answer.statusText, headers });
  };
}

/** The real GitHub, for `runScenario`'s `github`. */
export const liveGitHub = gitHubThrough((url, init) => fetch(url, init));
