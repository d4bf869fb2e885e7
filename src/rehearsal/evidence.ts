// Where each call's requests really went. A server words its errors as it likes, so a failure's cause is read from this.
import type { Fetch } from '../engine/connection.ts';

/** One process. Its replacement has the same name, but is another holder. */
export interface Holder {
  replaced: boolean;
}

/** One client's history. */
export interface Trail {
  readonly isHttpSse: boolean;
  /** Whether the client holds a session id, or an HTTP+SSE stream. */
  hasSession: boolean;
  /** Where the client began. */
  first?: Holder;
  /** The same, until an HTTP+SSE stream reconnects into a new session. */
  home?: Holder;
}

/** One handshake, or one call. */
export interface Attempt {
  readonly trail: Trail;
  /** Whether one of its POSTs reached a process other than the client's home. */
  strayed?: boolean;
  /** Whether an instance broke or refused the connection. */
  unreachable?: boolean;
  /** The latest status of a request that the attempt cannot do without. */
  status?: number;
  /** Whether one of those requests was answered as an MCP endpoint answers. */
  accepted?: boolean;
}

/** The balancer runs in this process, so a request reaches an instance in the context of its attempt. */
export interface Attempts {
  run<Value>(attempt: Attempt, work: () => Promise<Value>): Promise<Value>;
  getStore(): Attempt | undefined;
}

/** Streamable HTTP's GET stream is optional, and a cancellation comes after the failure. */
export function isNeeded({ isHttpSse }: Trail, { method = 'GET', body }: RequestInit = {}): boolean {
  if (method === 'GET') return isHttpSse;
  return method === 'POST' && !String(body).includes('"method":"notifications/cancelled"');
}

/** An instance's `fetch`, which notes its part in the attempt under way. */
export function witnessed(attempts: Attempts, holder: Holder, fetch: Fetch): Fetch {
  return async (url, init) => {
    const attempt = attempts.getStore();
    if (!attempt || !isNeeded(attempt.trail, init)) return fetch(url, init);
    const { trail } = attempt;
    trail.first ??= holder;
    if (!trail.home || init?.method !== 'POST') trail.home = holder;
    attempt.strayed ||= trail.home !== holder;
    return fetch(url, init).catch((error: unknown) => {
      attempt.unreachable ||= !init?.signal?.aborted;
      throw error;
    });
  };
}

export type Cause =
  'tool' | 'refused' | 'unreachable' | 'replaced' | 'misrouted' | 'proxy' | 'own' | 'unknown';

export interface Failure {
  message: string;
  isToolError?: boolean;
  timedOut?: boolean;
}

export function causeOf(failure: Failure, attempt: Attempt, proxyInterferes: boolean): Cause {
  const { trail, strayed, unreachable, status = 0 } = attempt;
  if (failure.isToolError) return 'tool';
  if ([401, 403, 429].includes(status)) return 'refused';
  if (unreachable) return 'unreachable';
  const heldUp = proxyInterferes && (failure.timedOut || status === 504);
  if (heldUp && (!strayed || status === 200 || status === 504 || !trail.hasSession)) return 'proxy';
  // An instance that lacks the session refuses the request, or leaves it unanswered.
  const turnedAway = trail.hasSession && (status >= 400 || failure.timedOut);
  if (turnedAway && trail.home?.replaced) return 'replaced';
  if (turnedAway && strayed) return 'misrouted';
  if (turnedAway && trail.first?.replaced) return 'replaced';
  return strayed ? 'unknown' : 'own';
}

export interface Evidence {
  /** Failed calls. */
  causes: Map<Cause, number>;
  /** Calls that succeeded on a process other than their client's home. */
  crossed: number;
  /** Calls that succeeded after the process that their client began on was replaced. */
  survived: number;
}
