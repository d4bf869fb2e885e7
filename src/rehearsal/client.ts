// The lab's SDK clients, making the user's call and keeping the evidence of each attempt.
import type { Client as ModernClient } from '@modelcontextprotocol/client';
import type { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { connectHttp, type HttpClientKind } from '../engine/client/connect.ts';
import type { ToolReply } from '../engine/client/repo-client.ts';
import type { Fetch } from '../engine/connection.ts';
import { messageOf, TimeoutError, within } from '../engine/wait.ts';
import { isNeeded, type Attempt, type Failure, type Trail } from './evidence.ts';
import type { Plan } from './plan.ts';

export interface Outcome<Value = unknown> {
  attempt: Attempt;
  value?: Value;
  failure?: Failure;
}

export interface ToolPage {
  tools: { name: string }[];
  nextCursor?: string;
}

/** It never rejects. A client that could not connect gives that failure for every request. */
export interface OwnClient {
  readonly handshake: Outcome;
  list(cursor?: string): Promise<Outcome<ToolPage>>;
  /** Calls the tool of --call, or else lists tools. */
  call(): Promise<Outcome>;
  close(): Promise<void>;
}

class ToolError extends Error {}

export async function openOwnClient(
  plan: Plan,
  kind: HttpClientKind,
  send: Fetch,
  signal: AbortSignal,
): Promise<OwnClient> {
  const { timeoutMs, tool, attempts } = plan;
  const trail: Trail = { isHttpSse: kind === 'http-sse', hasSession: kind === 'http-sse' };
  const fetch: Fetch = async (url, init) => {
    const attempt = isNeeded(trail, init) ? attempts.getStore() : undefined;
    const response = await send(url, init);
    if (attempt) {
      const expected = init?.method === 'POST' ? /json|event-stream/ : /event-stream/;
      attempt.status = response.status;
      attempt.accepted ||= response.ok && expected.test(response.headers.get('content-type') ?? '');
    }
    trail.hasSession ||= response.headers.has('mcp-session-id');
    return response;
  };

  async function attempting<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
    const attempt: Attempt = { trail };
    try {
      return { attempt, value: await attempts.run(attempt, work) };
    } catch (error) {
      const text = plan.hide(messageOf(error)).replace(/\s+/g, ' ').trim() || 'The connection failed.';
      const { status = 0 } = attempt;
      const message = status >= 300 && !text.includes(String(status)) ? `HTTP ${status}: ${text}` : text;
      const [isToolError, timedOut] = [error instanceof ToolError, error instanceof TimeoutError];
      return { attempt, failure: { message, isToolError, timedOut } };
    }
  }

  const handshake = await attempting(() => connectHttp(kind, plan.url.href, fetch, { timeoutMs, signal }));
  const sdk = handshake.value?.sdk;
  // Ours is the limit that counts, so that a server's own "timed out" is not taken for it.
  const options = { timeout: timeoutMs + 1000 };

  function asking<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
    if (!sdk) return Promise.resolve({ attempt: handshake.attempt, failure: handshake.failure });
    return attempting(() => within(timeoutMs, 'an answer', work(), signal));
  }

  // Not `listTools`, which may answer from a cache, and compiles every tool's schema.
  const list: OwnClient['list'] = (cursor) =>
    asking(async () => {
      const request = { method: 'tools/list', params: cursor === undefined ? {} : { cursor } } as const;
      const page = await (kind === 'modern'
        ? (sdk as ModernClient).request(request, options)
        : (sdk as LegacyClient).request(request, ResultSchema, options));
      if (!Array.isArray(page.tools)) throw new Error('The answer to tools/list holds no list of tools.');
      return page as unknown as ToolPage;
    });

  async function callTool(params: NonNullable<Plan['tool']>): Promise<void> {
    const { isError, content = [] } = (await (kind === 'modern'
      ? (sdk as ModernClient).callTool(params, options)
      : (sdk as LegacyClient).callTool(params, undefined, options))) as ToolReply;
    if (isError) throw new ToolError(`Tool error: ${content.map(({ text }) => text).join(' ')}`);
  }

  return {
    handshake,
    list,
    call: () => (tool ? asking(() => callTool(tool)) : list()),
    close: async () => handshake.value?.close(),
  };
}
