// Each thing that the checker can find: its page in the guide, the rule behind it, and the fix.
// A fix here must hold for any SDK, or name the one that it is for. sdk/fixes.ts has each SDK's own settings.
import type { Finding } from './report.ts';

type Entry = Pick<Finding, 'fault' | 'rule' | 'fix'>;

function entry(fault: string, section: string, text: string, fix: string): Entry {
  const url = `https://modelcontextprotocol.io/specification/${section}`;
  return { fault, rule: { text, revision: section.split('/')[0]!, url }, fix };
}

const HTTP_SSE = '2024-11-05/basic/transports#http-with-sse';
const LEGACY = '2025-11-25/basic/transports';
const MODERN = '2026-07-28/basic/transports/streamable-http';
const SESSIONS = `${LEGACY}#session-management`;
const SENDING = `${LEGACY}#sending-messages-to-the-server`;
const LISTENING = `${LEGACY}#listening-for-messages-from-the-server`;
const SAME_SESSION = 'A client sends the session id with every later request, on whichever connection.';

export const RULES = {
  wrongInstance: entry(
    'wrong-instance',
    SESSIONS,
    SAME_SESSION,
    'Serve without sessions, so that any instance can answer. Or route each session to the instance that issued it; hashing the id does not do that.',
  ),
  wrongInstanceSse: entry(
    'wrong-instance',
    HTTP_SSE,
    'A client POSTs to the URL in the endpoint event, and the reply comes down its stream.',
    'Move to Streamable HTTP without sessions. Until then, route each POST to the instance that holds the stream.',
  ),
  notInitialized: entry(
    'not-initialized',
    SESSIONS,
    SAME_SESSION,
    'Keep each session’s transport and look it up by its id, or issue no id. Make sure that every proxy forwards Mcp-Session-Id both ways.',
  ),
  sharedServer: entry(
    'shared-server',
    `${LEGACY}#streamable-http`,
    'The server is an independent process that can handle multiple client connections.',
    'Make a new transport for each session or, without sessions, for each request. The TypeScript SDK needs a new McpServer with each.',
  ),
  crossedResponses: entry(
    'crossed-responses',
    '2025-11-25/basic#requests',
    'A request id is unique only among one client’s requests, so two clients may use the same id at once.',
    'Make a new transport for each session or, without sessions, for each request. The TypeScript SDK needs a new McpServer with each. A gateway must give each request an id of its own, and send the reply to its caller alone.',
  ),
  sessionIgnored: entry(
    'session-ignored',
    SESSIONS,
    'A server that requires a session id SHOULD answer 400 without it, and MUST answer 404 once the session has ended.',
    'Issue no id if you keep no state. If you keep some, require the id and look it up.',
  ),
  staleSession: entry(
    'stale-session',
    SESSIONS,
    'A server MUST answer 404 for a session that has ended. That status tells the client to start a new one.',
    'Answer 404 when the id is unknown. Keep 400 for a request that has none.',
  ),
  notificationStatus: entry(
    'notification-status',
    SENDING,
    'A server that accepts a notification MUST answer 202 with no body.',
    'Answer a message that has no id with an empty 202.',
  ),
  contentType: entry(
    'transport-mismatch',
    SENDING,
    'A server MUST answer a request with application/json or text/event-stream.',
    'Set Content-Type on the reply, and make sure that no proxy changes it.',
  ),
  bodyConsumed: entry(
    'body-consumed',
    SENDING,
    'The body of a POST is one JSON-RPC message, as the checker’s was.',
    'Take the body parser off this route, or pass the parsed body to the transport. In the TypeScript SDK, that is handleRequest(req, res, req.body).',
  ),
  redirect: entry(
    'redirect',
    `${LEGACY}#streamable-http`,
    'The server MUST provide a single endpoint path. Nothing obliges a client to follow a redirect from it.',
    'Serve the endpoint at this URL, with and without the trailing slash, or give clients the final URL.',
  ),
  getStream: entry(
    'get-stream',
    LISTENING,
    'A server MUST answer GET with text/event-stream or with 405.',
    'If you offer no stream, answer GET with 405 and an Allow header.',
  ),
  getStreamModern: entry(
    'get-stream',
    `${MODERN}#earlier-streamable-http-revisions`,
    'A server that supports only this revision SHOULD answer GET with 405.',
    'Answer GET with 405 and an Allow header.',
  ),
  buffering: entry(
    'proxy-buffering',
    `${MODERN}#receiving-messages`,
    'A server SHOULD send X-Accel-Buffering: no with a stream, so that a proxy passes each event on at once.',
    'Flush the headers at once, send X-Accel-Buffering: no, and turn off buffering and compression for text/event-stream in every proxy.',
  ),
  idleTimeout: entry(
    'idle-timeout',
    `${MODERN}#receiving-messages`,
    'Servers are encouraged to send SSE comments on a quiet stream, so that intermediaries do not close it.',
    'Answer slow calls with a stream that carries keep-alive comments, or raise the proxy’s idle limit.',
  ),
  deprecated: entry(
    'transport-mismatch',
    `${MODERN}#backward-compatibility`,
    'HTTP+SSE is deprecated. Existing implementations SHOULD migrate to Streamable HTTP.',
    'Offer Streamable HTTP too, if you do not at another URL. Keep this endpoint while clients use it.',
  ),
  endpointEvent: entry(
    'lost-path-prefix',
    HTTP_SSE,
    'The server MUST send an endpoint event with the URI that the client is to POST to.',
    'Make the endpoint event name the path as clients see it, with any prefix that a proxy or a mount takes off.',
  ),
  echoedRevision: entry(
    'version-mismatch',
    '2025-11-25/basic/lifecycle#version-negotiation',
    'A server that does not support the requested revision MUST answer with one that it does.',
    'Keep a list of the revisions that you implement, and answer with the latest when asked for any other.',
  ),
  versionHeader: entry(
    'version-mismatch',
    `${LEGACY}#protocol-version-header`,
    'A client sends the negotiated revision in MCP-Protocol-Version. An unsupported one MUST get 400.',
    'Accept the revisions that you negotiate, answer 400 to any other, and have proxies forward the header unchanged.',
  ),
  modernVersion: entry(
    'version-mismatch',
    `${MODERN}#protocol-version-header`,
    'A revision that the server does not implement MUST get 400 and error -32022, with those that it does.',
    'Compare each request’s revision with the list that server/discover gives.',
  ),
  modernFields: entry(
    'missing-2026-fields',
    '2026-07-28/server/utilities/caching#cacheable-results',
    'Every result MUST have resultType. Results of server/discover and of lists MUST have ttlMs and cacheScope too.',
    'Add the fields, use an SDK that does, or stop offering 2026-07-28.',
  ),
  modernDiscover: entry(
    'version-mismatch',
    '2026-07-28/server/discover',
    'Servers MUST implement server/discover, whose result lists supportedVersions.',
    'Implement server/discover.',
  ),
  modernHeaders: entry(
    'missing-2026-fields',
    `${MODERN}#server-validation`,
    'A request whose MCP headers are missing, or disagree with its body, MUST get 400 and error -32020.',
    'Compare Mcp-Method, Mcp-Name and MCP-Protocol-Version with the body, and have proxies forward all three.',
  ),
  foreignOrigin: entry(
    'host-and-origin',
    `${LEGACY}#security-warning`,
    'Servers MUST validate Origin, and MUST answer 403 when it is present and invalid.',
    'Answer 403 to any Origin that is not on your list, unless you mean every web page to have access.',
  ),
  guardTooStrict: entry(
    'host-and-origin',
    `${LEGACY}#security-warning`,
    'The guard against DNS rebinding is there to refuse foreign hosts and origins, not your own.',
    'Add the public host name and your pages’ origins to the guard’s lists, and have proxies forward Host.',
  ),
  cors: entry(
    'cors',
    SESSIONS,
    'A client MUST return the session id and send its revision in headers. In a page it can only if CORS lets it.',
    'In the preflight, allow Content-Type, MCP’s headers and, by name, Authorization. List Mcp-Session-Id in Access-Control-Expose-Headers.',
  ),
  authMetadata: entry(
    'auth-challenge',
    '2025-11-25/basic/authorization#authorization-server-location',
    'Protected resource metadata MUST list at least one authorization server. Clients refuse metadata for another resource.',
    'Set resource to the public URL of this endpoint, and list your authorization server in authorization_servers.',
  ),
  authChallenge: entry(
    'auth-challenge',
    '2025-11-25/basic/authorization#protected-resource-metadata-discovery-requirements',
    'A server that uses MCP’s authorization MUST name its resource metadata in WWW-Authenticate, or serve it at the well-known URI.',
    'Serve protected resource metadata, build its URLs from the public address, and name it in the 401. Keep the authentication.',
  ),
} satisfies Record<string, Entry>;

export type RuleName = keyof typeof RULES;
