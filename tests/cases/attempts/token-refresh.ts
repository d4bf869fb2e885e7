import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const GUARD = /app\.use\('\/mcp', requireBearerAuth.*/;

export default [
  wrong('checks no token', /expired token was answered/, [GUARD, '']),
  wrong('names no metadata', /names resource_metadata/, [', resourceMetadataUrl: METADATA_URL.href', '']),
  wrong('answers 401 whatever went wrong', /a good token was answered 401/, [
    GUARD,
    `app.use('/mcp', (req, res, next) => verifier.verifyAccessToken(req.get('authorization').slice(7)).then(
      () => next(),
      () => res.set('WWW-Authenticate', 'Bearer resource_metadata="' + METADATA_URL + '"').sendStatus(401),
    ));`,
  ]),
  wrong('throws a plain Error for an expired token', /expired token was answered 500/, [
    '{ verifier, resourceMetadataUrl',
    `{ verifier: { verifyAccessToken: (token) =>
      verifier.verifyAccessToken(token).catch(() => Promise.reject(new Error('Expired'))) }, resourceMetadataUrl`,
  ]),
  SHARES_BETWEEN_REQUESTS,
];
