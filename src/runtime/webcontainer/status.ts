export const STAGES = {
  isolate: 'Isolating the page',
  boot: 'Booting WebContainer',
  mount: 'Mounting files',
  gateway: 'Starting Node',
} as const;

export type Stage = keyof typeof STAGES;

/** StackBlitz answers a site that it refuses with a 404, which a page cannot tell from a blocked or slow host. */
const REFUSED =
  'StackBlitz may also be refusing this site. If you run the site, check its WebContainer API key, the key’s allowed sites, and that its Referrer-Policy is not same-origin or no-referrer.';

/** What can keep WebContainer from starting, in the words that the reader is shown. */
export const CAUSES = {
  insecure:
    'This page came over plain http, so it cannot be cross-origin isolated. WebContainer needs HTTPS or localhost.',
  unsupported:
    'This browser is not supported. WebContainer needs WebAssembly and shared memory, and more memory than an iPhone gives a page.',
  storage:
    'This browser blocks storage or service workers here, as private windows and cookie blockers can. WebContainer needs both.',
  isolation:
    'This page is not cross-origin isolated: its host does not send the isolation headers, and a service worker could not add them.',
  reload: 'The page has to reload once to become cross-origin isolated.',
  reported: 'Blocked third-party cookies or storage are a common cause.',
  unreachable: `stackblitz.com, which WebContainer loads from, cannot be reached. A firewall or a content blocker may have blocked it, or you may be offline. ${REFUSED}`,
  slow: `The likely causes are blocked third-party cookies or storage, a blocked host (stackblitz.com, staticblitz.com, webcontainer.io), or a slow connection. ${REFUSED}`,
} as const;

export class BootError extends Error {
  override readonly name = 'BootError';
}

export type Status =
  | { state: 'idle' }
  /** With a `warning`, the boot is overdue, and may still finish. */
  | { state: 'booting'; stage: Stage; warning?: string }
  | { state: 'ready'; nodeVersion: string }
  | { state: 'failed'; message: string };

/** Where the boot of the page's one container stands. */
export class BootStatus {
  #current: Status = { state: 'idle' };
  readonly #listeners = new Set<(status: Status) => void>();

  get current(): Status {
    return this.#current;
  }

  set(status: Status): void {
    this.#current = status;
    for (const listener of this.#listeners) listener(status);
  }

  /** Calls `listener` now and on each change. Returns the function that stops it. */
  watch(listener: (status: Status) => void): () => void {
    this.#listeners.add(listener);
    listener(this.#current);
    return () => this.#listeners.delete(listener);
  }
}
