import { ensureAnswerArrives } from '../../../src/cases/answering.ts';
import { forgedFrom } from '../../../src/cases/refusals.ts';
import { requireOverlap, serveUnderTest } from '../../../src/cases/server-rules.ts';
import { ensureCapped, ensureIdleFreed, statusOfPing } from '../../../src/cases/sessions.ts';
import { ensureHardToGuess, sessionIdOf } from '../../../src/cases/steps.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { send } from '../../client/grading.ts';
import { ensure, type Check } from '../../harness/case.ts';

const ANSWERED = "Over Streamable HTTP, the tool asks a question and gets the user's answer";
const IDLE_MS = 100;
const CAP = 3;

export default {
  title: 'From HTTP+SSE to Streamable HTTP with sessions',
  beforeFails: { requirement: ANSWERED, symptom: 'Cannot POST /mcp' },
  async run(bench) {
    const server = await serveUnderTest(bench, { env: { MAX_SESSIONS: String(CAP) } });
    const { fetch } = server;

    let id = '';
    const connected = await bench.require(ANSWERED, async () => {
      id = (await ensureAnswerArrives(bench, fetch)).transport?.sessionId ?? '';
    });
    if (!connected) return;

    let second!: RepoClient;
    const distinct = await bench.require(
      'Each client gets its own id, which is hard to guess',
      async () => {
        second = await server.run('streamable-http', 'Second client');
        ensureHardToGuess('session id', id, sessionIdOf(second) ?? '');
      },
    );
    if (!distinct) return;
    await requireOverlap(server, [second], { 'Third client': 'streamable-http' });

    await bench.require('A request with no session id gets 400', async () => {
      const status = await statusOfPing(fetch);
      ensure(status === 400, `The POST was answered ${status}.`);
      for (const method of ['GET', 'DELETE']) {
        const answer = await send(fetch, { method });
        ensure(answer.status === 400, `The ${method} was answered ${answer.status}.`);
      }
    });
    await bench.require('An id that was never issued gets 404', async () => {
      const status = await statusOfPing(fetch, forgedFrom(id));
      ensure(status === 404, `A made-up id was answered ${status}.`);
    });
    await bench.require('DELETE ends the session, and its id then gets 404', async () => {
      const ended = await send(fetch, { method: 'DELETE', headers: { 'mcp-session-id': id } });
      ensure(ended.ok, `DELETE was answered ${ended.status}.`);
      const status = await statusOfPing(fetch, id);
      ensure(status === 404, `The ended session was answered ${status}.`);
    });
    await bench.require('The server holds at most MAX_SESSIONS sessions', () =>
      ensureCapped(fetch, CAP),
    );
    await bench.require('A session ends when it has been idle for SESSION_IDLE_MS', async () => {
      const env = { SESSION_IDLE_MS: String(IDLE_MS) };
      await ensureIdleFreed(bench, await bench.serveSubject('Second server', { env }), IDLE_MS, 1);
    });
  },
} satisfies Check;
