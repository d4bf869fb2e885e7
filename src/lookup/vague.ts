// Messages that say that something failed, and not why.
import { placesOf } from './evidence.ts';
import type { Paste, Phrase } from './paste.ts';
import { groupsOf, wordsOf } from './words.ts';

interface VagueMessage {
  groups: Phrase[][];
  /** The faults that are most often behind it, the likeliest first. */
  causes: string[];
}

const TIMEOUT = 'timeout|timed out|timeouterror|timeoutexception|deadline|request exceeded';

/** Clues, written as in a page's front matter. The more a kind says, the earlier it stands. */
export const VAGUE_MESSAGES: VagueMessage[] = [
  [
    '401|unauthorized|unauthenticated|needs auth|needs authentication|requires authentication|auth required|authentication required|authorization required|sign in needed|sign in required|not logged in|not authenticated|invalid token|authentication failed|authorization failed|auth failed|oauth failed|fail to authenticate',
    'auth-challenge token-refresh client-registration',
  ],
  ['400|bad request', 'not-initialized version-mismatch transport-mismatch get-stream'],
  [
    '404|endpoint not found|detail not found|mcperror not found',
    'lost-path-prefix stale-session transport-mismatch get-stream wrong-instance',
  ],
  ['405|method not allowed', 'transport-mismatch get-stream redirect'],
  ['403|forbidden', 'host-and-origin firewall-block client-registration auth-challenge'],
  ['424|failed dependency', 'auth-challenge transport-mismatch accept-header'],
  ['500|internal server error', 'shared-server lost-path-prefix version-mismatch'],
  ['502|503|bad gateway|service unavailable', 'forward-proxy idle-timeout connection-refused'],
  ['failed to fetch', 'cors connection-refused tls-trust'],
  ['fetch failed|connecterror', 'connection-refused tls-trust forward-proxy idle-timeout'],
  [
    'broken resource|closed resource|brokenresourceerror|closedresourceerror',
    'stale-session idle-timeout wrong-instance',
  ],
  [
    `${TIMEOUT} + initialize|handshake|startup|start|connect`,
    'stdio-launch proxy-buffering transport-mismatch call-timeout',
  ],
  [TIMEOUT, 'call-timeout idle-timeout proxy-buffering get-stream'],
  ['channel closed', 'notification-status stdio-launch transport-mismatch'],
  ['broken pipe|epipe|write eof', 'stdio-launch message-too-large idle-timeout'],
  ['sse connection|sse stream|sse error', 'idle-timeout transport-mismatch stale-session get-stream'],
  [
    'connection closed|transport closed|client closed|disconnected|eof',
    'stdio-launch stdout-noise idle-timeout',
  ],
  ['handshake|fail to initialize', 'notification-status stdio-launch version-mismatch redirect'],
  [
    'fail to start|not start|not be started|error starting|startup failed|fail to launch|launch failed|fail to create client|no server info',
    'stdio-launch old-sdk stdout-noise',
  ],
  [
    'fail to connect|fail to reconnect|not connect|unable to connect|connection failed|connection error|error connecting|fail to add connector|not reach|unreachable|be down|is down|mcp not work|server not work|server is not working|servers are not working|server does not work',
    'stdio-launch connection-refused auth-challenge version-mismatch transport-mismatch',
  ],
].map(([clue, causes]) => ({ groups: groupsOf(clue!), causes: causes!.split(' ') }));

/** The words of those messages, and of what clients wrap around any error. */
export const VAGUE_WORDS: ReadonlySet<string> = new Set([
  ...VAGUE_MESSAGES.flatMap(({ groups }) => groups.flat(2)),
  ...wordsOf(`server client http https status code response request post endpoint url message send receive return
    unexpected found operation remote transport streamable success could appears try again jsonrpc 32000 32603
    state check please threw traceback recent last debug`),
]);

/** The usual causes of the vague message that a text has, if it has one. */
export function usualCauses(paste: Paste): string[] {
  return VAGUE_MESSAGES.find(({ groups }) => placesOf(paste, groups).length > 0)?.causes ?? [];
}
