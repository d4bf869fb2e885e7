import { chromium } from '@playwright/test';
import { wholeChromiumOptions } from '../support/chromium.ts';
import type { Benchmark } from './measure.ts';
import { HANDICAPS, onPage } from './pages.ts';

const PAGES = ['/start/messages/', '/migrate/no-downtime/'];

/** Steps through every figure of the page. Each step is timed until it has been painted. */
async function slowestStep(): Promise<number> {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (const figure of document.querySelectorAll('.step-figure')) {
    figure.scrollIntoView();
    await painted();
    const forward = [...figure.querySelectorAll('button')].find((one) => one.textContent.trim() === 'Step');
    while (forward.textContent.trim() === 'Step') {
      const began = performance.now();
      forward.click();
      await painted();
      times.push(performance.now() - began);
    }
  }
  if (times.length === 0) throw new Error(`${location.pathname} has no figure.`);
  return Math.max(...times);
}

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  const measurements = [];
  for (const handicap of [undefined, ...Object.keys(HANDICAPS)]) {
    const times = [];
    for (const path of PAGES)
      times.push(await onPage(browser, siteUrl + path, (page) => page.evaluate(slowestStep), handicap));
    measurements.push({
      name: `The slowest step of the figures on ${PAGES.join(' and ')}${handicap ? `, ${handicap}` : ''}`,
      unit: 'ms',
      ours: Math.max(...times),
      target: { on: 'value', atMost: 200 },
    });
  }
  return measurements;
}) satisfies Benchmark;
