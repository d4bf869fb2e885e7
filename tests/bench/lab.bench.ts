import { chromium } from '@playwright/test';
import { wholeChromiumOptions } from '../support/chromium.ts';
import { runCommand } from '../support/run-command.ts';
import { medians, millisecondsOf, type Benchmark } from './measure.ts';

const CALLS = 1000;
const RUN_LIMIT_MS = 900_000;

/** Opens the lab on one stateless set-up, in a profile that has cached nothing. */
export async function openLab(browser, siteUrl, calls) {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(RUN_LIMIT_MS);
  await page.goto(`${siteUrl}/scaling/lab/?left.server=stateless&left.calls=${calls}`);
  await page.getByText('Not run', { exact: true }).waitFor();
  const total = calls.toLocaleString('en');
  return {
    page,
    start: () => page.getByRole('button', { name: 'Run', exact: true }).click(),
    async finished() {
      await page.waitForFunction(
        () => /done|failed/.test(document.querySelector('.lab').dataset.state),
        null,
        { polling: 50 },
      );
      const status = await page.locator('.lab-side:visible .outcome-measure strong').allTextContents();
      if (status.join() !== `0 of ${total} failed,0 of ${total} failed`) throw new Error(status.join());
    },
  };
}

async function onCommandLine() {
  const args = ['run', '--silent', 'demo:lb:streamable', '--', '--calls', String(CALLS), '--json'];
  const { code, stdout, stderr } = await runCommand('npm', args, { timeout: RUN_LIMIT_MS });
  if (code !== 0 || JSON.parse(stdout).runs.failed > 0) throw new Error(stdout + stderr);
}

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  let longestTask = 0;
  async function inPage() {
    const { page, start, finished } = await openLab(browser, siteUrl, CALLS);
    await page.evaluate(() => {
      window.tasks = [];
      new PerformanceObserver((list) =>
        window.tasks.push(...list.getEntries().map((task) => task.duration)),
      ).observe({
        type: 'longtask',
      });
    });
    const elapsed = await millisecondsOf(() => start().then(finished));
    longestTask = Math.max(longestTask, ...(await page.evaluate(() => window.tasks)));
    await page.close();
    return elapsed;
  }

  const [page, command] = await medians(2, inPage, () => millisecondsOf(onCommandLine));
  return [
    {
      name: '1,000 calls in the lab (1,000 POSTs and 1,000 new clients)',
      unit: 'ms',
      ours: page,
      against: { name: '`demo:lb:streamable --calls 1000`', value: command },
      target: { on: 'ratio', atMost: 0.5 },
    },
    {
      name: "The page's longest task during them, at worst (0 if under 50 ms)",
      unit: 'ms',
      ours: longestTask,
      target: { on: 'value', atMost: 200 },
    },
  ];
}) satisfies Benchmark;
