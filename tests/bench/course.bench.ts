import { readdirSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { caseEntry, checkScenario } from '../../src/cases/run-check.ts';
import { nodeRuntime } from '../../src/runtime/node/runtime.ts';
import { runScenario } from '../../src/engine/scenario.ts';
import { replaceSource, solutionOf } from '../browser/exercise.ts';
import { wholeChromiumOptions } from '../support/chromium.ts';
import { median, millisecondsOf, type Benchmark } from './measure.ts';

/** From Check to its verdict, timed inside the page. */
function timeCheck(exercise) {
  return exercise.evaluate(async (element) => {
    const began = performance.now();
    await new Promise((resolve) => {
      const ended = () => /done|failed/.test(element.dataset.state) && resolve();
      new MutationObserver(ended).observe(element, { attributeFilter: ['data-state'] });
      element.querySelector('[data-action="run"]').click();
    });
    if (element.dataset.verdict !== 'passed') throw new Error(element.innerText);
    return performance.now() - began;
  });
}

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  const [inPages, onNode] = [[], []];
  for (const slug of readdirSync('examples/cases').filter((name) => name.startsWith('exercise-'))) {
    const { default: check } = await import(`../../examples/cases/${slug}/check.ts`);
    const scenario = checkScenario(check, caseEntry(slug, 'after'));

    async function inPage() {
      await using page = await browser.newPage();
      await page.goto(`${siteUrl}/course/${slug}/`);
      const exercise = page.locator('.exercise');
      await replaceSource(exercise, solutionOf(slug));
      // A learner types for longer than the page takes to fetch what the check will need.
      await page.waitForTimeout(1000);
      return await timeCheck(exercise);
    }
    inPages.push(await inPage());
    onNode.push(await millisecondsOf(() => runScenario(scenario, { runtime: nodeRuntime })));
  }
  const name = 'the same checks on Node, the client already loaded';
  return [
    {
      name: `First check of a solution, the median of ${inPages.length} exercises`,
      unit: 'ms',
      ours: median(inPages),
      against: { name, value: median(onNode) },
    },
    {
      name: 'The slowest of them',
      unit: 'ms',
      ours: Math.max(...inPages),
      against: { name, value: Math.max(...onNode) },
    },
  ];
}) satisfies Benchmark;
