import { send, serveAttempt } from '../../client/grading.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { ensureOverlappingCalls } from '../../../src/cases/overlap.ts';
import { ensureAllRefused, forgedFrom, type Requests } from '../../../src/cases/refusals.ts';
import { INITIALIZE, sessionIdOf } from '../../../src/cases/steps.ts';

const HEADER = 'mcp-session-id';
const REQUIRED = 'Any request with no session id gets 400';
/** A UUID has 31 random characters, and 128 bits in base64 have 22. */
const FEWEST_RANDOM_CHARACTERS = 20;

interface Session {
  client: RepoClient;
  id: string;
}

/** One of each kind of request that a session covers. */
function everyKind(described: string, id?: string): Requests {
  const headers: Record<string, string> = id === undefined ? {} : { [HEADER]: id };
  return {
    [`A tool call ${described}`]: { headers },
    [`tools/list ${described}`]: { headers, message: { id: 1, method: 'tools/list' } },
    [`A ping ${described}`]: { headers, message: { id: 1, method: 'ping' } },
    [`A notification ${described}`]: { headers, message: { method: 'notifications/initialized' } },
    [`DELETE ${described}`]: { headers, method: 'DELETE' },
  };
}

export default {
  title: 'Enforce a session',
  beforeFails: { requirement: REQUIRED, symptom: 'answered 200' },
  async run(bench) {
    const subject = await serveAttempt(bench);
    const { github, fetch } = subject;
    const sessions: Session[] = [];

    async function openSession(): Promise<RepoClient> {
      const client = await subject.connect();
      const id = sessionIdOf(client);
      ensure(id, 'The answer to initialize has no Mcp-Session-Id header.');
      ensure(!sessions.some((other) => other.id === id), 'Both clients were given the same id.');
      sessions.push({ client, id });
      return client;
    }

    function both(): [Session, Session] {
      const [first, second] = sessions;
      ensure(first && second, 'This needs two sessions, and they could not be started.');
      return [first, second];
    }

    await bench.require('Two clients each get a session, and call the tool in it', async () =>
      ensureOverlappingCalls(github, [await openSession(), await openSession()]),
    );

    await bench.require('A session id is too random to guess', async () => {
      const [{ id }, second] = both();
      const others = [second.id];
      while (others.length < 4)
        others.push((await send(fetch, { message: INITIALIZE })).headers.get(HEADER) ?? id);
      const varying = [...id].filter((letter, at) => others.some((other) => other[at] !== letter));
      ensure(
        varying.length >= FEWEST_RANDOM_CHARACTERS,
        `Whoever is given "${id}" could guess "${second.id}". Make each id with randomUUID().`,
      );
    });

    await bench.require(REQUIRED, () =>
      ensureAllRefused(subject, both()[0].client, 400, everyKind('with no id')),
    );

    await bench.require('Any request with an id that was never issued gets 404', async () => {
      const [{ client, id }] = both();
      await ensureAllRefused(subject, client, 404, everyKind('with a made-up id', forgedFrom(id)));
      const { ok } = await send(fetch, {
        headers: { [HEADER]: 'constructor' },
        message: { id: 1, method: 'ping' },
      });
      ensure(
        !ok,
        'The id "constructor" was accepted. Every plain object has that key, so keep the ids in a Set or a Map.',
      );
    });

    await bench.require('DELETE ends that session, and no other', async () => {
      const [{ id }, staying] = both();
      const { ok, status } = await send(fetch, { method: 'DELETE', headers: { [HEADER]: id } });
      ensure(ok, `DELETE was answered ${status}.`);
      const other = await send(fetch, {
        headers: { [HEADER]: staying.id },
        message: { id: 'other', method: 'ping' },
      });
      ensure(
        other.ok,
        `After one client's DELETE, the other client's session got ${other.status}.`,
      );
      await ensureAllRefused(subject, staying.client, 404, everyKind('in the deleted session', id));
    });
  },
} satisfies Check;
