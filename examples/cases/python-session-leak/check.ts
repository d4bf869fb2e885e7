import { ensureCapped, ensureIdleFreed } from '../../../src/cases/sessions.ts';
import type { Check } from '../../harness/case.ts';

const CLIENTS = 3;
const IDLE_LIMIT_MS = 500;
const FREED = 'Sessions that are idle for SESSION_IDLE_MS are freed, and their ids get 404';

export default {
  title: 'A Python server with no limit on its sessions',
  beforeFails: { requirement: FREED, symptom: 'abandoned sessions are still in memory' },
  async run(bench) {
    const server = await bench.serveSubject('Server', {
      env: { SESSION_IDLE_MS: String(IDLE_LIMIT_MS) },
    });
    await bench.require(FREED, () => ensureIdleFreed(bench, server, IDLE_LIMIT_MS, CLIENTS));
    const capped = await bench.serveSubject('Capped server', {
      env: { MAX_SESSIONS: String(CLIENTS) },
    });
    await bench.require('The server holds no more than MAX_SESSIONS sessions', () =>
      ensureCapped(bench.fetchTo(capped), CLIENTS),
    );
  },
} satisfies Check;
