import { ensureAnswerArrives } from '../../../src/cases/answering.ts';
import { freshGitHub } from '../../../src/cases/fresh-github.ts';
import type { Check } from '../../harness/case.ts';

const ANSWERED =
  "The tool asks the user a question, and gets the user's answer on another instance";

export default {
  title: 'ctx.elicit() on a Python server with no session',
  beforeFails: { requirement: ANSWERED, symptom: 'no back-channel for server-initiated requests' },
  async run(bench) {
    const settings = {
      env: { STATE_KEY: 'sample-key-'.repeat(4) },
      services: freshGitHub().services,
    };
    const toA = bench.fetchTo(await bench.serveSubject('A', settings));
    const toB = bench.fetchTo(await bench.serveSubject('B', settings));
    await bench.require(ANSWERED, () =>
      ensureAnswerArrives(bench, (url, init) =>
        (String(init?.body).includes('"inputResponses"') ? toB : toA)(url, init),
      ),
    );
  },
} satisfies Check;
