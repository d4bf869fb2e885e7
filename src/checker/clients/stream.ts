import type { EventSourceMessage } from 'eventsource-parser';
import { headOf, isSuccess, readBody, type Answer } from '../answer.ts';
import { EVENT_STREAM, eventsOf, TooLargeError } from '../body.ts';
import type { HeaderValues, Incoming, Link } from '../link.ts';

/** Longer than any check. A stream is closed with its link. */
const STREAM_LIMIT_MS = 3_600_000;

/** A GET for an event stream, under way. Nothing here rejects, and nothing has a time limit of its own. */
export interface Stream {
  /** The status and headers, or the failure that came in their place. */
  readonly head: Promise<Answer>;
  /** The same, with what the body said if it was no stream. It waits for a stream to end or break. */
  readonly ended: Promise<Answer>;
  /** Where an HTTP+SSE server wants its POSTs. Undefined once the stream has shown that it is not one. */
  readonly endpoint: Promise<{ named: string; base: URL } | undefined>;
  /** How many events it has carried. */
  events: number;
  onEvent?(event: EventSourceMessage): void;
  close(): void;
}

export function isStream(answer: Answer): boolean {
  return isSuccess(answer) && answer.type === EVENT_STREAM;
}

export function openStream(link: Link, asked: string, headers?: HeaderValues): Stream {
  const opening = link.open({
    method: 'GET',
    headers: { accept: EVENT_STREAM, ...headers },
    fresh: true,
    limitMs: STREAM_LIMIT_MS,
  });
  const head = opening.then(
    (incoming) => headOf(asked, incoming),
    (error: unknown) => ({ ...headOf(asked), failure: link.reasonOf(error) }),
  );
  let announce: (endpoint: Awaited<Stream['endpoint']>) => void;

  async function read(incoming: Incoming): Promise<Answer> {
    const answer = await head;
    try {
      if (!isStream(answer)) {
        const whole = { ...answer, ...(await readBody(link, incoming)) };
        link.onAnswer?.(whole);
        return whole;
      }
      for await (const event of eventsOf(incoming.text)) {
        if (event.event === 'endpoint') announce({ named: event.data, base: incoming.url });
        stream.events++;
        stream.onEvent?.(event);
      }
      return answer;
    } catch (error) {
      // The checker stopped reading a flood; the server did not stop sending it.
      if (error instanceof TooLargeError && isStream(answer)) return new Promise(() => {});
      return { ...answer, failure: link.reasonOf(error) };
    } finally {
      incoming.close();
    }
  }

  const stream: Stream = {
    head,
    events: 0,
    endpoint: new Promise((resolve) => (announce = resolve)),
    ended: opening.then(read, () => head).finally(() => announce(undefined)),
    close: () => void opening.then((incoming) => incoming.close()).catch(() => {}),
  };
  return stream;
}
