import { globSync, readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { wholeChromiumOptions } from '../support/chromium.ts';
import { act } from '../support/flows.ts';
import { scriptKilobytes } from '../support/script-weight.ts';
import type { Benchmark } from './measure.ts';
import { onPage } from './pages.ts';

const TUTORIAL_KIT = { name: "TutorialKit's lesson page, measured earlier", value: 449 };

/** The pages to weigh. One whose script files are all on another page too is left out. */
function candidates(): string[] {
  const pages = globSync('**/index.html', { cwd: 'dist' })
    .map((file) => ({
      path: `/${file.replace('index.html', '')}`,
      scripts: new Set(readFileSync(`dist/${file}`, 'utf8').match(/src="[^"]+\.js"/g)),
    }))
    .sort((a, b) => b.scripts.size - a.scripts.size);
  return pages
    .filter(({ scripts }, at) => !pages.slice(0, at).some((other) => scripts.isSubsetOf(other.scripts)))
    .map(({ path }) => path);
}

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  const weights = [];
  for (const path of candidates())
    weights.push({ path, ours: await onPage(browser, siteUrl + path, scriptKilobytes) });
  const [{ path, ours }] = weights.sort((a, b) => b.ours - a.ours);
  const toRun = await onPage(browser, `${siteUrl}/transports/streamable-http/`, async (page) => {
    const { state, text } = await page.evaluate(act, { press: 'Run' });
    if (state !== 'done') throw new Error(text);
    return scriptKilobytes(page);
  });
  return [
    {
      name: `Script before any interaction, on the heaviest page (${path})`,
      unit: 'kB',
      ours,
      against: TUTORIAL_KIT,
      target: { on: 'value', atMost: 45 },
    },
    {
      name: 'All script to run the Streamable HTTP sandbox',
      unit: 'kB',
      ours: toRun,
      against: TUTORIAL_KIT,
      target: { on: 'value', atMost: 260 },
    },
  ];
}) satisfies Benchmark;
