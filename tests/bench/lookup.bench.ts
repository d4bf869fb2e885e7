import { chromium } from '@playwright/test';
import { wholeChromiumOptions } from '../support/chromium.ts';
import { healthyLog } from '../support/healthy-log.ts';
import { paste } from '../support/paste.ts';
import { runCommand } from '../support/run-command.ts';
import { medians, millisecondsOf, type Benchmark } from './measure.ts';

const LINE = 'Error: Already connected to a transport';
const ROUNDS = 3;
/** A reader notices no wait below this. */
const PROMPT_MS = 200;

/** From the paste until the answer is painted, in a profile that has cached nothing. */
async function inPage(browser, siteUrl, text) {
  const page = await browser.newPage();
  await page.goto(`${siteUrl}/troubleshoot/`);
  await page.addScriptTag({ content: `window.paste = ${paste}` });
  const elapsed = await page.getByRole('region', { name: 'Error lookup' }).evaluate(async (lookup, text) => {
    const began = performance.now();
    window.paste(lookup.querySelector('textarea'), text);
    while (!lookup.querySelector('ol a')) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }, text);
  await page.close();
  return elapsed;
}

/** What a reader would use instead: the site's own search, from the query to its first result. */
async function inSiteSearch(browser, siteUrl) {
  const page = await browser.newPage();
  await page.goto(`${siteUrl}/troubleshoot/`);
  await page.getByRole('button', { name: 'Search' }).click();
  const field = page.getByRole('dialog', { name: 'Search' }).getByRole('textbox');
  await field.waitFor();
  const elapsed = await field.evaluate(async (field, text) => {
    const began = performance.now();
    field.focus();
    document.execCommand('insertText', false, text);
    while (!field.closest('dialog').querySelector('ol a')) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }, LINE);
  await page.close();
  return elapsed;
}

function onCommandLine(input) {
  return millisecondsOf(async () => {
    const { stdout, stderr } = await runCommand(process.execPath, ['src/cli/main.ts', 'explain', '--json'], {
      input,
    });
    if (!stdout.includes('shared-server')) throw new Error(stdout + stderr);
  });
}

export default (async ({ siteUrl }) => {
  await using browser = await chromium.launch(wholeChromiumOptions);
  const [megabyte, nearLimit] = [1e6, 9.9e6].map((size) => healthyLog(size) + LINE);
  const texts = [LINE, megabyte, nearLimit];
  const [search, ...page] = await medians(
    ROUNDS,
    () => inSiteSearch(browser, siteUrl),
    ...texts.map((text) => () => inPage(browser, siteUrl, text)),
  );
  const command = await medians(ROUNDS, ...texts.map((text) => () => onCommandLine(text)));
  const linear = { on: 'ratio', atMost: 10 };
  return [
    {
      name: 'Error lookup in the page, one line, download included',
      unit: 'ms',
      ours: page[0],
      against: { name: "the site's search", value: search },
      target: { on: 'ratio', atMost: 0.5 },
    },
    {
      name: 'Error lookup in the page, 1 MB',
      unit: 'ms',
      ours: page[1],
      against: { name: 'one line', value: page[0] },
      target: { on: 'value', atMost: PROMPT_MS },
    },
    {
      name: 'Error lookup in the page, 10 MB',
      unit: 'ms',
      ours: page[2],
      against: { name: '1 MB', value: page[1] },
      target: linear,
    },
    {
      name: '`explain` in a checkout, 1 MB, start-up included',
      unit: 'ms',
      ours: command[1],
      against: { name: 'one line', value: command[0] },
      target: { on: 'ratio', atMost: 1.5 },
    },
    {
      name: '`explain` in a checkout, 10 MB',
      unit: 'ms',
      ours: command[2],
      against: { name: '1 MB', value: command[1] },
      target: linear,
    },
  ];
}) satisfies Benchmark;
