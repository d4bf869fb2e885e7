import { expect, test } from '@playwright/test';
import settings from '../../site.config.ts';
import { SECTIONS } from '../../src/sections.ts';

const sidebarOf = (page) => page.locator('#starlight__sidebar');

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 } });

  test('the home page has Play on its first screen, and a menu', async ({ page }) => {
    await page.goto('/');
    await expect(page).toHaveTitle(settings.title);
    await expect(page.getByRole('button', { name: 'Play' })).toBeInViewport({ ratio: 1 });
    await page.getByRole('button', { name: 'Menu' }).click();
    await sidebarOf(page).getByRole('link', { name: 'Terminology' }).click();
    await expect(page).toHaveURL('/start/terminology/');
  });

  test('tables stack or pin their first column, and fields do not cause a zoom', async ({ page }) => {
    await page.goto('/scaling/lab/');
    const stacked = page.getByRole('table').filter({ hasText: '--policy' });
    expect(await stacked.evaluate((table) => table.scrollWidth - table.clientWidth)).toBe(0);
    await expect(stacked.locator('td').nth(2)).toHaveAttribute('data-label', 'Default');
    await expect(page.getByRole('cell', { name: 'HTTP+SSE', exact: true })).toHaveCSS('position', 'sticky');
    await expect(page.getByLabel('Policy').first()).toHaveCSS('font-size', '16px');
  });

  test('no line ends inside a revision’s name, and the editor wraps a long import', async ({ page }) => {
    await page.goto('/course/exercise-both-eras/');
    const names = page.locator('h1, .sl-markdown-content > p').getByText('2026-07-28', { exact: true });
    await expect(names).toHaveCount(3);
    for (const name of await names.all()) await expect(name).toHaveCSS('white-space', 'nowrap');
    await page.getByRole('button', { name: 'Edit', exact: true }).click();
    const editor = page.locator('.cm-scroller');
    await expect(editor).toContainText('/server/middleware/hostHeaderValidation.js');
    expect(await editor.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  });
});

test('the sidebar lists each page once, and keeps the current one in view', async ({ page }) => {
  await page.goto('/start/terminology/');
  await expect(sidebarOf(page).locator('summary')).toHaveText(SECTIONS.map(({ label }) => label));
  const links = await sidebarOf(page)
    .locator('a')
    .evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toEqual([...new Set(links)]);
  for (const path of ['/troubleshoot/wrong-instance/', '/project/hosting/', '/start/choose/']) {
    await page.goto(path);
    await expect(sidebarOf(page).locator('[aria-current="page"]')).toBeInViewport();
  }
});

test('a long page has a contents list, which takes no width from a widget', async ({ page }) => {
  const contents = page.getByRole('navigation', { name: 'On this page' });
  await page.goto('/scaling/platforms/');
  await expect(contents.getByRole('link', { name: 'Serverless' })).toBeVisible();
  await page.goto('/scaling/state/');
  await expect(contents.getByRole('link', { name: 'What you gain' })).toBeVisible();
  expect((await page.locator('[data-widget="lab"]').boundingBox()).width).toBeGreaterThan(900);
});

async function searchFor(page, words) {
  await page.getByRole('textbox', { name: 'Search' }).fill(words);
  await expect(page.getByRole('dialog')).toContainText(`for ${words}`);
  return page.getByRole('dialog').getByRole('link').first();
}

test('search puts a page first when given its name in the sidebar', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Search' }).click();
  for (const [words, path] of [
    ['terminology', '/start/terminology/'],
    ['compatibility matrix', '/reference/compatibility/'],
    ['Round Robin', '/scaling/round-robin/'],
    ['hosting', '/project/hosting/'],
    ['facilitators', '/course/facilitating/'],
  ])
    await expect(await searchFor(page, words)).toHaveAttribute('href', path);
});

for (const file of ['pagefind-ui.js', 'pagefind.js', 'wasm.en.pagefind']) {
  test(`search recovers when ${file} failed to download`, async ({ page, context }) => {
    await page.goto('/');
    await context.route(`**/pagefind/${file}*`, (route) => route.abort());
    await page.getByRole('button', { name: 'Search' }).click();
    await expect(page.getByRole('dialog')).toContainText('could not be downloaded');
    await context.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect(await searchFor(page, 'terminology')).toBeVisible();
  });
}

test('search finds a page by its error message', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('textbox', { name: 'Search' }).fill('stream is not readable');
  await expect(
    page.getByRole('dialog').locator('a[href^="/troubleshoot/body-consumed/"]').first(),
  ).toBeVisible();
});

test('an unknown address gets a 404 page with ways on', async ({ page }) => {
  expect((await page.goto('/no/such/page/')).status()).toBe(404);
  await page.getByRole('link', { name: 'Look up an error' }).click();
  await expect(page).toHaveURL('/troubleshoot/');
});

test('the server sends the isolation headers on a 304 too, and lets hashed files be kept', async ({
  request,
}) => {
  const page = await request.get('/');
  const again = await request.get('/', { headers: { 'if-none-match': page.headers().etag } });
  expect(again.status()).toBe(304);
  expect(again.headers()).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': expect.any(String),
  });
  const script = await request.get(/\/_astro\/[^"]+\.js/.exec(await page.text())[0]);
  expect(script.headers()).toMatchObject({
    'cache-control': expect.stringContaining('immutable'),
    'content-encoding': 'gzip',
  });
});

test('llms.txt, the sitemap and the social card all lead to a page', async ({ page, request }) => {
  expect(await (await request.get('/llms.txt')).text()).toMatch(
    /^# .+\n\n> A guide[^]*## Transports[^#]*\]\(\/transports\/stdio\/\): \w/,
  );
  expect(await (await request.get('/sitemap-0.xml')).text()).toContain('/transports/stdio/</loc>');
  for (const path of ['/', '/transports/stdio/', '/troubleshoot/']) {
    await page.goto(path);
    const card = new URL(await page.locator('meta[property="og:image"]').getAttribute('content'));
    expect((await request.get(card.pathname)).headers()['content-type']).toBe('image/png');
  }
});

test('on paper a sandbox keeps its code and recording, and loses its buttons', async ({ page }) => {
  await page.goto('/transports/streamable-http/');
  await page.emulateMedia({ media: 'print' });
  const sandbox = page.locator('[data-state]').first();
  await expect(sandbox.getByText('sessionIdGenerator').first()).toBeVisible();
  await expect(sandbox.getByText('Recorded', { exact: true }).first()).toBeVisible();
  await expect(sandbox.getByRole('button', { name: 'Run', exact: true })).toBeHidden();
});
