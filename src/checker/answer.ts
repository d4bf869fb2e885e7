// What came back for one request, and how much can be concluded from it.
import type { EventSourceMessage } from 'eventsource-parser';
import { parseJson } from '../wire/json-rpc.ts';
import { readText } from './body.ts';
import type { Incoming, Link, Outgoing, Redirect } from './link.ts';

export type Json = Record<string, unknown>;

export const PARSE_ERROR = -32700;
export const METHOD_NOT_FOUND = -32601;
export const HEADER_MISMATCH = -32020;
export const UNSUPPORTED_VERSION = -32022;
const ERROR_PAGE_CHARACTERS = 64 * 1024;

export interface Answer {
  /** The request, in a few words. */
  asked: string;
  /** 0 when no headers arrived. */
  status: number;
  headers: Headers;
  type: string;
  /** Where the request ended up, if headers arrived. */
  url?: URL;
  redirects: Redirect[];
  /** On HTTP+SSE, the head of the stream that was opened for this request. */
  stream?: Answer;
  result?: Json;
  error?: Json;
  /** The error's message, or else the start of a body that is no result. Already quoted. */
  said: string;
  /** Why the answer is missing or unfinished. */
  failure?: string;
}

export function isJson(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** 2025-03-26 allows a batch wherever it allows a message. */
function messagesIn(text: string): Json[] {
  return /^\s*[[{]/.test(text) ? [parseJson(text)].flat().filter(isJson) : [];
}

export function messagesOf({ event = 'message', data }: EventSourceMessage): Json[] {
  return event === 'message' ? messagesIn(data) : [];
}

/** The reply in a message, if it answers request `id`. An error may come without an id. */
export function replyIn(link: Link, message: Json, id?: number): Partial<Answer> | undefined {
  const { result, error } = message;
  if (isJson(result) && id !== undefined && message.id === id) return { result };
  if (isJson(error) && typeof error.code === 'number')
    return { error, said: link.quote(typeof error.message === 'string' ? error.message : '') };
  return undefined;
}

export function headOf(asked: string, incoming?: Incoming): Answer {
  const { status = 0, headers = new Headers(), type = '', url, redirects = [] } = incoming ?? {};
  return { asked, status, headers, type, url, redirects, said: '' };
}

/** Reads a body that is not a stream. */
export async function readBody(link: Link, incoming: Incoming, id?: number): Promise<Partial<Answer>> {
  const text = await readText(incoming.text, incoming.status < 300 ? Infinity : ERROR_PAGE_CHARACTERS);
  const replies = messagesIn(text).map((message) => replyIn(link, message, id));
  return replies.find(Boolean) ?? { said: link.quote(text) };
}

/** Makes one request. It throws only when the check is stopped: any other failure is part of the answer. */
export async function exchange(
  link: Link,
  asked: string,
  outgoing: Outgoing,
  read: (incoming: Incoming) => Promise<Partial<Answer>> = (incoming) => readBody(link, incoming),
): Promise<Answer> {
  let incoming: Incoming | undefined;
  try {
    incoming = await link.open(outgoing);
    const answer = { ...headOf(asked, incoming), ...(await read(incoming)) };
    link.onAnswer?.(answer);
    return answer;
  } catch (error) {
    if (!outgoing.cleanUp) link.signal?.throwIfAborted();
    return { ...headOf(asked, incoming), failure: link.reasonOf(error) };
  } finally {
    incoming?.close();
  }
}

export function isSuccess({ status }: Pick<Answer, 'status'>): boolean {
  return status >= 200 && status < 300;
}

export function isUnauthorised({ status }: Answer): boolean {
  return status === 401 || status === 403;
}

export function isThrottled({ status, headers, said }: Answer): boolean {
  return status === 429 || headers.has('retry-after') || /rate.?limit|too many|quota/i.test(said);
}

/**
 * - `served`: it reached the server's handlers, if only to learn that there is no such method.
 * - `refused`: the server turned this request down.
 * - `failed`: a 5xx, 401 or 403, which may have nothing to do with what was asked.
 * - `unclear`: a network error, a rate limit, or no reply. Nothing follows from it.
 */
export type Standing = 'served' | 'refused' | 'failed' | 'unclear';

export function standingOf(answer: Answer): Standing {
  const { status, result, error } = answer;
  if (result || error?.code === METHOD_NOT_FOUND) return 'served';
  if (isThrottled(answer) || status === 408) return 'unclear';
  if (status >= 500 || isUnauthorised(answer)) return 'failed';
  if (status >= 400 || error) return 'refused';
  return 'unclear';
}

/** `refused` or `failed`. */
export function isTurnedDown(answer: Answer): boolean {
  return ['refused', 'failed'].includes(standingOf(answer));
}

/** One line of evidence. */
export function describe({ asked, status, result, error, said, failure }: Answer): string {
  const parts = [
    status || '',
    result ? 'with a result' : '',
    error ? `error ${Number(error.code)}` : '',
    said && `“${said}”`,
    failure && (status ? `then ${failure}` : failure),
  ];
  return `${asked} → ${parts.filter(Boolean).join(' ')}`;
}
