import {
  connectTo,
  ensureTrueResult,
  PATIENCE_MS,
  send,
  serveAttempt,
} from '../../client/grading.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { ensureOverlappingCalls } from '../../../src/cases/overlap.ts';
import { ensureAllRefused, forgedFrom } from '../../../src/cases/refusals.ts';
import { sleep } from '../../../src/engine/wait.ts';

const MORE = 'Two more clients join, and each gets its own result';
const URL_PART = /[^/?&=]+/g;

/** A counter or a clock can make an id long, but changes little of it from one client to the next. */
const isHardToGuess = (id: string, other: string): boolean =>
  id.length >= 16 && [...id].filter((letter, at) => letter !== other[at]).length >= 8;

interface Caller {
  client: RepoClient;
  postsTo: string;
}

export default {
  title: 'Serve two HTTP+SSE clients',
  beforeFails: { requirement: MORE, symptom: 'Already connected to a transport' },
  async run(bench) {
    const subject = await serveAttempt(bench);
    const { github, fetch } = subject;
    const callers: Caller[] = [];

    async function join(): Promise<RepoClient> {
      let postsTo = '';
      const noting: typeof fetch = (url, init) => {
        if (init?.method === 'POST') postsTo = String(url);
        return fetch(url, init);
      };
      const client = await connectTo(bench, noting, 'http-sse');
      callers.push({ client, postsTo });
      return client;
    }

    function firstTwo(): [Caller, Caller] {
      const [first, second] = callers;
      ensure(first && second, 'This needs two clients, and the second could not connect.');
      return [first, second];
    }

    await bench.require('One client connects and calls the tool', async () =>
      ensureTrueResult(await join(), github.invent()),
    );

    await bench.require(MORE, async () => {
      await join();
      await join();
      await ensureOverlappingCalls(
        github,
        callers.map(({ client }) => client),
      );
    });

    await bench.require('A POST with a made-up session id gets 404', async () => {
      const [first, second] = firstTwo();
      // The id is whatever differs between two clients' addresses, in the path or the query.
      const forge = (isChosen: (part: string, other: string) => boolean): string => {
        const others = second.postsTo.match(URL_PART) ?? [];
        let at = 0;
        return first.postsTo.replace(URL_PART, (part) =>
          isChosen(part, others[at++] ?? '') ? forgedFrom(part) : part,
        );
      };
      await ensureAllRefused(subject, first.client, 404, {
        'A made-up session id': { url: forge((part, other) => part !== other) },
      });
      const url = forge(isHardToGuess);
      const { ok } = await send(fetch, { url, message: { id: 'guess', method: 'ping' } });
      ensure(
        !ok,
        `The session id in ${new URL(url).pathname} is easy to guess. Make each id with randomUUID().`,
      );
    });

    await bench.require('When a client leaves, its session ends and the others stay', async () => {
      const [first, second] = firstTwo();
      await first.client.close();
      const ping = async (): Promise<number> =>
        (await send(fetch, { url: first.postsTo, message: { id: 9, method: 'ping' } })).status;
      // The server accepts messages until it hears of the closed stream, a moment later.
      let status = await ping();
      for (let pause = 5; status === 202 && pause < PATIENCE_MS / 2; pause *= 2) {
        await sleep(pause, bench.signal);
        status = await ping();
      }
      ensure(
        status === 404,
        `A POST for the closed session was answered ${status}, not 404. Does the server forget a session when its stream closes?`,
      );
      await ensureTrueResult(second.client, github.invent());
    });
  },
} satisfies Check;
