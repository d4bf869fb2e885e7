import { chromium } from '@playwright/test';
import { wholeChromiumOptions } from '../support/chromium.ts';
import { openLab } from './lab.bench.ts';
import type { Benchmark } from './measure.ts';

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  const { page, start, finished } = await openLab(browser, siteUrl, 10_000);
  const devtools = await page.context().newCDPSession(page);
  const heapAfter = async (runs) => {
    await page.waitForFunction(
      (wanted) => /then call 0 of ([\d,]+)/.exec(document.body.textContent)?.[1].replace(',', '') >= wanted,
      runs,
      { polling: 200 },
    );
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
  };
  await start();
  const [early, late] = [await heapAfter(1000), await heapAfter(9000)];
  await finished();
  await page.waitForTimeout(3000);
  return [
    {
      name: "The page's heap after 9,000 runs in the lab",
      unit: 'MB',
      ours: late,
      against: { name: 'after 1,000', value: early },
      target: { on: 'ratio', atMost: 1.1 },
    },
    {
      name: 'Workers after 10,000 calls, with the one spare',
      unit: 'workers',
      ours: page.workers().length,
      target: { on: 'value', atMost: 1 },
    },
  ];
}) satisfies Benchmark;
