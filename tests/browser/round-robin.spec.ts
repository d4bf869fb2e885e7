import { expect, test } from '@playwright/test';
import { button, run } from './widget.ts';

async function openDemo(page) {
  await page.goto('/scaling/round-robin/');
  return page.getByRole('region', { name: 'Round robin over three instances' });
}

const seen = (demo, text) => demo.getByText(text, { exact: true }).filter({ visible: true }).first();

test('with JavaScript off, each server shows its labelled recording', async ({ browser }) => {
  const demo = await openDemo(await browser.newPage({ javaScriptEnabled: false }));
  await expect(seen(demo, 'Recorded')).toBeVisible();
  await expect(demo.getByRole('img')).toHaveAccessibleName(/6 of 9 failed/);
  await demo.getByRole('radio', { name: 'Stateless' }).check();
  await expect(demo.getByRole('img')).toHaveAccessibleName(/0 of 9 failed/);
});

test('a recorded request opens by keyboard, and keeps the focus', async ({ page }) => {
  const demo = await openDemo(page);
  const call = demo.getByRole('button', { name: 'Call 1 goes to B: 404' });
  await call.press('Enter');
  await expect(demo.getByRole('list', { name: 'Traffic' }).last()).toContainText('Session not found');
  await expect(call).toBeFocused();
});

for (const [server, failed] of [
  ['HTTP+SSE', 6],
  ['Sessions', 6],
  ['Stateless', 0],
]) {
  // One server that fails is enough for `npm test`.
  const tag = server === 'Sessions' ? ['@release'] : [];
  test(`${server} fails ${failed} of 9 live calls`, { tag }, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const demo = await openDemo(page);
    await demo.getByRole('radio', { name: server }).check();
    await run(demo, 'done', 'Play');
    await expect(seen(demo, 'Live')).toBeVisible();
    await expect(demo.locator('.rr-tally:visible')).toHaveText(`${failed} of 9 calls failed`);
  });
}

test('Step sends one request at a time, and Stop ends the servers', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const demo = await openDemo(page);
  await button(demo, 'Step').click();
  await expect(demo).toContainText('Paused');
  await expect(seen(demo, '0 of 0')).toBeVisible();
  expect(page.workers()).toHaveLength(3);

  for (let step = 0; step < 3; step++) await button(demo, 'Step').click();
  await expect(seen(demo, '2 of 3')).toBeVisible();
  await expect(demo).toContainText('Paused');
  await demo.getByRole('button', { name: 'Call 3 goes to A: 202' }).click();
  await expect(demo.getByRole('list', { name: 'Traffic, in order' })).toContainText('result of tools/call');

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await button(demo, 'Stop').click();
  // The runtime keeps one spare.
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1);
});

test('switching server while it plays starts the new one', { tag: '@release' }, async ({ page }) => {
  const demo = await openDemo(page);
  await button(demo, 'Play').click();
  await expect(seen(demo, 'Live')).toBeVisible();
  await demo.getByRole('radio', { name: 'Stateless' }).check();
  await expect(seen(demo, 'Live')).toBeVisible();
  await expect(demo.getByRole('button', { name: 'Call 1 goes to B: 200' })).toBeVisible();
});
