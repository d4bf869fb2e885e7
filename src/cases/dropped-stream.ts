// A network that fails once, in the middle of a tool call.
import { sampleGitHub } from '../engine/sample-github.ts';
import { createConnection, rawResponse, type Fetch } from '../engine/connection.ts';
import type { Bench, Party } from '../engine/scenario.ts';
import { sleep } from '../engine/wait.ts';

/** Counted from the drop, in ticks that the client has lived through. The SDK's client waits a second at most. */
const RETURN_LIMIT_TICKS = 15;

export interface DroppedStream {
  /** Give this to the server. GitHub answers only once the client is back, so the call spans the drop. */
  readonly services: Record<string, Fetch>;
  /** The same server, behind a network that cuts the first stream to carry progress. */
  over(server: Party): Party;
  /** What the client had received of the stream when it was cut. */
  readonly dropped: Promise<string>;
  /** The first request after the drop. Rejects if none comes. A client in another process needs its own `tick`. */
  comeback(tick?: () => Promise<void>): Promise<RequestInit>;
}

export function droppedStream(bench: Bench, github: Fetch = sampleGitHub): DroppedStream {
  const dropped = Promise.withResolvers<string>();
  const returned = Promise.withResolvers<RequestInit>();
  let hasDropped = false;

  function cutAfterProgress(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const reader = body.getReader();
    let received = '';
    return new ReadableStream(
      {
        async pull(controller) {
          if (!hasDropped && received.includes('notifications/progress')) {
            // Failing a stream discards what its reader has not yet taken. Every pipe from here to the
            // client, or to its socket, empties within one turn of the event loop, however long that takes.
            await sleep(0);
            hasDropped = true;
            await reader.cancel();
            controller.error(new Error('The connection was reset.'));
            bench.emit({ type: 'note', text: 'The network drops the stream before the result.' });
            return dropped.resolve(received);
          }
          const { done, value } = await reader.read();
          if (done) return controller.close();
          received += new TextDecoder().decode(value);
          controller.enqueue(value);
        },
        cancel: (reason) => reader.cancel(reason),
      },
      { highWaterMark: 0 },
    );
  }

  return {
    services: { GITHUB_API_URL: (url, init) => returned.promise.then(() => github(url, init)) },
    dropped: dropped.promise,
    over: (server) => ({
      name: server.name,
      connect(options) {
        const connection = server.connect(options);
        const fetch: Fetch = async (url, init = {}) => {
          if (hasDropped) returned.resolve(init);
          const { body, status, statusText, headers } = await connection.fetch(url, init);
          return rawResponse(body && cutAfterProgress(body), { status, statusText, headers });
        };
        return createConnection(fetch, options, () => connection.close());
      },
    }),
    async comeback(tick = () => sleep(100, bench.signal)) {
      await dropped.promise;
      for (let ticks = 0; ticks < RETURN_LIMIT_TICKS; ticks++) {
        const request = await Promise.race([returned.promise, tick()]);
        if (request) return request;
      }
      throw new Error('Gave up waiting for the client to come back.');
    },
  };
}
