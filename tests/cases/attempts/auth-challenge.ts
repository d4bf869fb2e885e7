import { wrong } from '../attempt.ts';
import { SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const METADATA = 'metadataHandler(metadata)';

/** A verifier that lets a token in when the real one fails with a message that matches `reason`. */
const forgives = (reason) => [
  '{ verifier,',
  `{ verifier: { verifyAccessToken: (token) => verifier.verifyAccessToken(token).catch((error) => {
    if (!${reason}.test(error.message)) throw error;
    return { token, clientId: '', scopes: [], expiresAt: Infinity };
  }) },`,
];

export default [
  wrong('checks no token', /no token was answered 200/, ["app.use('/mcp', ", "app.use('/sse', "]),
  wrong('accepts any token', /made-up token/, forgives(/./)),
  wrong('puts the metadata behind the token', /finds the issuer/, [
    METADATA,
    `requireBearerAuth({ verifier }), ${METADATA}`,
  ]),
  wrong('does not name the metadata', /no resource_metadata/, [
    ', resourceMetadataUrl: METADATA_URL.href',
    '',
  ]),
  wrong('builds the metadata from the request', /resource is http:..127/, [
    METADATA,
    "(req, res) => res.json({ ...metadata, resource: `http://${req.get('host')}/mcp` })",
  ]),
  wrong('ignores the audience', /another service/, forgives(/another resource/)),
  wrong('lets a call in when the issuer is down', /cannot be checked/, forgives(/could not be checked/)),
  SHARES_BETWEEN_REQUESTS,
  wrong('accepts a refresh token', /refresh token gets 401/, forgives(/not a bearer access/)),
  wrong('names the metadata only when no token is sent', /bad token names/, [
    /app\.use\('\/mcp', requireBearerAuth.*/,
    `app.use('/mcp', (req, res, next) => requireBearerAuth({
      verifier, resourceMetadataUrl: req.get('authorization') ? undefined : METADATA_URL.href,
    })(req, res, next));`,
  ]),
];
