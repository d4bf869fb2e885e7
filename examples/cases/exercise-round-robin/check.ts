import { createBalancer } from '../../../src/engine/balancer/balancer.ts';
import { serveInstances } from '../../../src/engine/balancer/instances.ts';
import { connectTo, ensureTrueResult } from '../../client/grading.ts';
import type { RepoClient } from '../../../src/engine/client/repo-client.ts';
import { ensure, type Check } from '../../harness/case.ts';
import { freshGitHub, randomBetween } from '../../../src/cases/fresh-github.ts';
import { ensureOverlappingCalls } from '../../../src/cases/overlap.ts';
import { callTextTool, textFrom } from '../../../src/cases/text-tool.ts';

const CALLS = 'Through round robin, three calls in a row succeed';

const MADE_UP = new Map([
  ['made-up', 'which is plain text'],
  ['{}', 'which is JSON but lacks a bookmark’s fields'],
  ['null', 'which is JSON but no object'],
  ['e30', 'which decodes to {} and so lacks a bookmark’s fields'],
]);

export default {
  title: 'Survive round robin',
  beforeFails: { requirement: CALLS, symptom: 'Session not found' },
  async run(bench) {
    const github = freshGitHub();
    const instances = await serveInstances(bench, { ...bench.subject, services: github.services });
    const toOne = bench.fetchTo(createBalancer(instances.slice(0, 1)));

    async function ensureBookmarkWorks(client: RepoClient, uses: number): Promise<void> {
      // A repository's name may hold any of the characters that a handle might be split at.
      const repository = github.invent('web_app.js');
      const bookmarked = repository.stars;
      const handle = await textFrom(client, 'bookmark', repository.name);
      for (let use = 0; use < uses; use++) {
        repository.stars += randomBetween(1, 500);
        const gained = repository.stars - bookmarked;
        const said = await textFrom(client, 'stars_since', { handle });
        ensure(Number(said) === gained, `It gained ${gained} stars, but stars_since says ${said}.`);
      }
    }

    let alone: RepoClient | undefined;
    await bench.require('With one instance, two clients and a bookmark work', async () => {
      alone = await connectTo(bench, toOne);
      await ensureOverlappingCalls(github, [alone, await connectTo(bench, toOne)]);
      await ensureBookmarkWorks(alone, 1);
    });

    await bench.require('A made-up handle gets the tool error “Unknown bookmark”', async () => {
      ensure(alone, 'No client could connect.');
      for (const [handle, described] of MADE_UP) {
        const { text, isError } = await callTextTool(alone, 'stars_since', { handle });
        ensure(
          isError && text.includes('Unknown bookmark'),
          `For the handle ${handle}, ${described}, stars_since answered: ${text}`,
        );
      }
    });

    let client: RepoClient | undefined;
    await bench.require(CALLS, async () => {
      client = await connectTo(bench, bench.fetchTo(createBalancer(instances)));
      for (let call = 0; call < 3; call++) await ensureTrueResult(client, github.invent());
    });

    await bench.require('A bookmark made on one instance works on the others', async () => {
      ensure(client, 'No client could connect through round robin.');
      await ensureBookmarkWorks(client, 2);
    });
  },
} satisfies Check;
