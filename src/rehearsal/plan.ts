// What a rehearsal needs to know, whether the command or the playground starts the instances.
import type { HttpClientKind } from '../engine/client/connect.ts';
import type { Setup } from '../engine/lab/setup.ts';
import type { Member } from '../engine/lab/subject.ts';
import type { Attempts } from './evidence.ts';

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

export interface Plan {
  setup: Setup;
  /** What clients ask the balancer for. Nothing is ever sent to its host. */
  url: URL;
  transport?: HttpClientKind;
  headers: Headers;
  tool?: ToolCall;
  timeoutMs: number;
  idleLimitMs: number;
  attempts: Attempts;
  /** A server's text, without the header values and URL keys that it may repeat. */
  hide(text: string): string;
}

/** It adds the plan's headers to each request, and its `fetch` is `witnessed`. */
export interface Rehearsed extends Member {
  /** Deletes the sessions that the rehearsal opened and has not ended. */
  endSessions(): Promise<void>;
}
