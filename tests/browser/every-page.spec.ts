// Each page is loaded once. Each sandbox is run once, and so is one widget of every other kind.
import { globSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { parse } from 'node-html-parser';
import { expectAccessible } from './accessibility.ts';

const SCRIPT_BUDGET_BYTES = 45_000;
const PHONE = { width: 360, height: 800 };

const pages = globSync('**/*.html', { cwd: 'dist' })
  .sort()
  .map((file) => ({
    path: `/${file.replace(/index\.html$/, '')}`,
    html: parse(readFileSync(`dist/${file}`, 'utf8')),
  }));

/** Collects script errors, failed downloads and requests to other hosts. */
function problemsOf(page, baseURL) {
  const problems = [];
  page.on('pageerror', (error) => problems.push(`${page.url()}: ${error.message}`));
  page.on(
    'request',
    (request) =>
      /^https?:/.test(request.url()) && !request.url().startsWith(baseURL) && problems.push(request.url()),
  );
  page.on(
    'response',
    (response) => response.status() >= 400 && problems.push(`${response.status()} ${response.url()}`),
  );
  return problems;
}

test.describe.configure({ mode: 'parallel' });

for (const [section, group] of Map.groupBy(pages, ({ path }) => /^\/\w+\/|\//.exec(path)[0])) {
  test(`each page under ${section} is light and self-contained, and fits a phone`, async ({
    page,
    baseURL,
  }) => {
    const problems = problemsOf(page, baseURL);
    await page.setViewportSize(PHONE);
    for (const { path, html } of group) {
      await page.goto(path);
      const { width, scripts } = await page.evaluate(async () => {
        // What a page loads by itself, it has asked for by the time that it is idle.
        await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 2000 }));
        const urls = performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname);
        return {
          width: document.documentElement.scrollWidth,
          scripts: urls.filter((url) => url.endsWith('.js')),
        };
      });
      const inline = html.querySelectorAll('script:not([src], [type$="json"])').map(({ rawText }) => rawText);
      const bytes = [
        inline.join('\n'),
        ...[...new Set(scripts)].map((url) => readFileSync(`dist${url}`)),
      ].reduce((sum, script) => sum + gzipSync(script).length, 0);
      expect.soft(bytes, `gzipped script of ${path}`).toBeLessThanOrEqual(SCRIPT_BUDGET_BYTES);
      expect.soft(width, `width of ${path}`).toBeLessThanOrEqual(PHONE.width);
    }
    expect(problems).toEqual([]);
  });
}

/** One page for each layout, and for each component that has no Run button. */
const LAYOUTS = [
  '/',
  '/404.html',
  '/course/',
  '/course/summary/',
  '/migrate/',
  '/reference/compatibility/',
  '/start/terminology/',
  '/transports/sessions/',
  '/troubleshoot/',
  '/troubleshoot/body-consumed/',
];

for (const path of LAYOUTS) {
  test(`${path} is accessible`, { tag: '@release' }, async ({ page }) => {
    await page.goto(path);
    await expectAccessible(page);
  });
}

const widgets = pages.flatMap(({ path, html }) =>
  html.querySelectorAll('[data-widget]').map((element, index) => {
    const { 'data-widget': kind, 'data-as': as = '', 'data-setup': setup } = element.attributes;
    const canRun = element.querySelector('[data-action="run"]') !== null;
    return { path, index, canRun, kind: `${kind} ${as}`.trim(), setup: kind === 'sandbox' ? setup : '' };
  }),
);
const distinct = (list, keyOf) => [...Map.groupBy(list, keyOf).values()].map(([first]) => first);
const toRun = distinct(
  widgets.filter(({ canRun }) => canRun),
  ({ kind, setup }) => kind + setup,
);
const toScan = distinct(toRun, ({ kind }) => kind);

for (const entry of toRun) {
  const { path, index, kind, setup } = entry;
  test(`the ${kind} ${setup} on ${path} runs`, async ({ page, baseURL }) => {
    const problems = problemsOf(page, baseURL);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(path);
    const widget = page.locator('[data-widget]').nth(index);
    // A prediction runs only once it has been made.
    if (kind === 'predict') await widget.getByRole('radio').first().check();
    await widget.locator('[data-action="run"]').first().click();
    await expect(widget).toHaveAttribute('data-state', /done|failed/, { timeout: 90_000 });
    expect(await widget.getAttribute('data-state'), await widget.innerText()).toBe('done');
    if (kind === 'sandbox')
      await expect(widget.getByRole('group', { name: 'Result' })).toContainText('_sample/');
    if (toScan.includes(entry)) await expectAccessible(page, '[data-state="done"]');
    expect(problems).toEqual([]);
  });
}
