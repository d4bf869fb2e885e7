// The only way to the server. Whatever it does, a request here costs bounded time and memory.
import { connectionPool, type ConnectionPool, type Endpoint } from '../engine/connection.ts';
import { messageOf, TimeoutError, within } from '../engine/wait.ts';
import type { Answer } from './answer.ts';
import { textOf } from './body.ts';

export const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const MAX_STRIKES = 3;
const BUDGET_IN_TIMEOUTS = 12;
const QUOTED_CHARACTERS = 200;
const SHORTEST_SECRET = 3;

export type HeaderValues = Record<string, string | undefined>;

export interface LinkOptions {
  endpoint: Endpoint;
  /** Sent to the URL's own origin only, and kept out of everything that is reported. */
  headers?: Record<string, string>;
  /** For each request, from connecting to the end of its reply. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface Outgoing {
  method: string;
  url?: URL;
  /** A header whose value is undefined is left out. */
  headers?: HeaderValues;
  body?: string;
  /** On a connection of its own. */
  fresh?: boolean;
  /** In place of the usual timeout. Reaching this one is not held against the server. */
  limitMs?: number;
  /** Abandons this request alone. */
  signal?: AbortSignal;
  /** Goes out even after the check has been stopped. */
  cleanUp?: boolean;
}

export interface Redirect {
  status: number;
  from: URL;
  to: URL;
}

export interface Incoming {
  status: number;
  headers: Headers;
  /** The media type, in lower case and without parameters. */
  type: string;
  url: URL;
  redirects: Redirect[];
  /** Throws at the time limit, at the size limit, and when the connection breaks. */
  text: AsyncIterable<string>;
  close(): void;
}

export class Link {
  /** Where requests go. The handshake moves it to the end of any redirects. */
  url: URL;
  /** The origin of the URL as it was given: the only one that gets the caller's headers. */
  readonly origin: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  /** Why no more probes are being sent, once that is so. */
  gaveUp?: string;
  /** Set once a session's requests are known to reach instances that do not hold it. */
  scattered = false;
  /** The first reply that was seen on the stream of a client that had not asked for it. */
  misdelivered?: string;
  /** Hears each answer whose body has been read. */
  onAnswer?: (answer: Answer) => void;
  /** The names of the caller's headers, in lower case. */
  readonly headerNames: string[];

  readonly #endpoint: Endpoint;
  readonly #pool: ConnectionPool;
  readonly #headers: Record<string, string>;
  readonly #secrets: string[];
  readonly #active = new Set<AbortController>();
  readonly #cleanUps: (() => Promise<unknown>)[] = [];
  readonly #began = performance.now();
  #timeouts = 0;
  #throttled = 0;
  #lastId = 0;

  constructor(url: URL, { endpoint, headers = {}, timeoutMs = DEFAULT_TIMEOUT_MS, signal }: LinkOptions) {
    this.url = url;
    this.timeoutMs = timeoutMs;
    this.signal = signal;
    this.#endpoint = endpoint;
    this.#pool = connectionPool(endpoint);
    this.origin = url.origin;
    this.#headers = Object.fromEntries(new Headers(headers));
    this.headerNames = Object.keys(this.#headers);
    // A server may echo a whole value, or only the token after "Bearer", and may escape it.
    this.#secrets = Object.values(this.#headers)
      .flatMap((value) => [value, ...value.split(/[\s;=]+/).slice(1)])
      .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])
      .filter((secret) => secret.length >= SHORTEST_SECRET);
    signal?.addEventListener('abort', this.#hangUp);
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** A server's text, made fit for a report: short, on one line, and without the caller's header values. */
  quote(text: string): string {
    const safe = this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
    const line = safe.replace(/\s+/g, ' ').trim();
    // Joining makes a copy. A slice would keep the whole body in memory.
    const start = [...line.slice(0, QUOTED_CHARACTERS)].join('');
    return line.length > QUOTED_CHARACTERS ? `${start}…` : start;
  }

  /** Resolves when the headers arrive. The caller closes what it gets. */
  async open(outgoing: Outgoing): Promise<Incoming> {
    if (!outgoing.cleanUp) this.#ensureWilling();
    outgoing.signal?.throwIfAborted();
    const limitMs = outgoing.limitMs ?? this.timeoutMs;
    const stop = new AbortController();
    const timer = setTimeout(() => {
      if (outgoing.limitMs === undefined && ++this.#timeouts >= MAX_STRIKES)
        this.gaveUp ??= `${MAX_STRIKES} requests timed out.`;
      stop.abort(new TimeoutError(`no answer within ${limitMs / 1000} s`));
    }, limitMs);
    const own = outgoing.fresh ? this.#endpoint.connect() : undefined;
    const close = (): void => stop.abort(new Error('closed by the checker'));
    outgoing.signal?.addEventListener('abort', close);
    if (!outgoing.cleanUp) this.#active.add(stop);
    stop.signal.addEventListener('abort', () => {
      clearTimeout(timer);
      this.#active.delete(stop);
      // Later, so that the request sees its own abort before its socket goes.
      queueMicrotask(() => own?.close());
    });
    try {
      const following = this.#follow(own ?? this.#pool, outgoing, stop.signal);
      const { response, url, redirects } = await within(2 * limitMs, 'headers', following, stop.signal);
      const { status, headers } = response;
      this.#throttled = status === 429 ? this.#throttled + 1 : 0;
      if (this.#throttled >= MAX_STRIKES) this.gaveUp ??= 'The server kept answering 429 Too Many Requests.';
      const type = headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
      return { status, headers, type, url, redirects, text: textOf(response, stop.signal), close };
    } catch (error) {
      close();
      throw error;
    }
  }

  /** Why a request failed, fit for a report. */
  reasonOf(error: unknown): string {
    // Node tries each address of a name, and puts the reasons inside an error that has no message.
    return this.quote(messageOf(error instanceof AggregateError ? error.errors[0] : error));
  }

  defer(cleanUp: () => Promise<unknown>): void {
    this.#cleanUps.push(cleanUp);
  }

  async close(): Promise<void> {
    this.signal?.removeEventListener('abort', this.#hangUp);
    this.#hangUp();
    for (const cleanUp of this.#cleanUps) await cleanUp();
    this.#pool.close();
  }

  readonly #hangUp = (): void => this.#active.forEach((stop) => stop.abort(new Error('stopped')));

  #ensureWilling(): void {
    this.signal?.throwIfAborted();
    const budgetMs = BUDGET_IN_TIMEOUTS * this.timeoutMs;
    if (performance.now() - this.#began > budgetMs)
      this.gaveUp ??= `The check reached its limit of ${budgetMs / 1000} s.`;
    if (this.gaveUp) throw new Error(`not sent. ${this.gaveUp}`);
  }

  async #follow(
    { fetch }: Pick<ConnectionPool, 'fetch'>,
    { method, url: first = this.url, headers, body }: Outgoing,
    signal: AbortSignal,
  ): Promise<{ response: Response; url: URL; redirects: Redirect[] }> {
    const redirects: Redirect[] = [];
    for (let url = first; ;) {
      const sent = Object.entries({
        'user-agent': 'mcp-transport-lab',
        // As real clients do, because compression is one of the things that hold a stream back.
        'accept-encoding': 'gzip',
        ...(url.origin === this.origin && this.#headers),
        ...headers,
        ...(url.origin !== first.origin && { 'mcp-session-id': undefined }),
      }).filter((header): header is [string, string] => header[1] !== undefined);
      const response = await fetch(url, { method, headers: sent, body, signal });
      const location = response.headers.get('location');
      const to = location && URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      const followable = to && /^https?:$/.test(to.protocol) && redirects.length < MAX_REDIRECTS;
      if (!REDIRECT_STATUSES.includes(response.status) || !followable) return { response, url, redirects };

      redirects.push({ status: response.status, from: url, to });
      url = to;
    }
  }
}
