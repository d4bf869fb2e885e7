import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { button, run, wireLine } from './widget.ts';

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with JavaScript ${javaScriptEnabled ? 'on' : 'off'}`, () => {
    test.use({ javaScriptEnabled });

    test('the answers choose the steps of the path', async ({ page }) => {
      await page.goto('/migrate/');
      const chooser = page.getByRole('region', { name: 'Find your path' });
      const steps = chooser.getByRole('link');
      await expect(steps).toHaveText([
        /Upgrade/,
        /each client/,
        /Count who/,
        /Add stateless/,
        /Move to SDK 2/,
        /Drain/,
      ]);

      await chooser.getByRole('radio', { name: 'Yes, for 2025 clients too' }).check();
      await chooser
        .getByRole('group', { name: 'Do callers prove who they are?' })
        .getByLabel('OAuth')
        .check();
      await chooser.getByRole('radio', { name: 'HTTP+SSE' }).press('ArrowDown');
      await expect(steps).toHaveText([
        /Upgrade/,
        /each client/,
        /with sessions/,
        /OAuth/,
        /beside your sessions/,
        /Ask and notify/,
      ]);
    });

    test('a cell of the compatibility table opens to its own traffic', async ({ page }) => {
      await page.goto('/reference/compatibility/');
      const cells = page.getByRole('region', { name: 'Clients against servers' }).getByRole('button');
      await expect(cells).toHaveCount(84);
      const refused = cells.filter({ hasText: /400, -32022.*SDK 2, default.*2026 only/s });
      await refused.press('Enter');

      const traffic = page.getByRole('dialog', { name: /SDK 2, default.*2026 only/ });
      await expect(wireLine(traffic, 'POST /mcp')).toHaveText([/initialize/]);
      await expect(wireLine(traffic, 'Unsupported protocol version')).toBeVisible();
      await button(traffic, 'Close').press('Enter');
      await expect(traffic).toBeHidden();
      await expect(refused).toBeFocused();
    });
  });
}

for (const colorScheme of ['light', 'dark']) {
  test(`an open cell is accessible, and fits a phone, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 700 });
    await page.goto('/reference/compatibility/');
    await page.getByRole('button', { name: /Works.*SDK 2, auto.*SDK 1, sessions/ }).click();
    const traffic = page.getByRole('dialog', { name: /SDK 2, auto.*SDK 1, sessions/ });
    await expect(traffic).toBeInViewport({ ratio: 1 });
    expect(await traffic.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    const { violations } = await new AxeBuilder({ page }).include('[popover]:popover-open').analyze();
    expect(violations).toEqual([]);
  });
}

test('an elicitation begins on one instance and ends on the other, live and on plain http', async ({
  page,
  baseURL,
}) => {
  // No crypto.subtle there, which the signing needs.
  await page.goto(`${baseURL.replace('localhost', 'lab.test')}/scaling/state/`);
  const widget = page.getByRole('region', { name: /begins on one instance/ });
  await run(widget);
  await expect(widget.getByRole('status')).toHaveText('Before: fails, as expected. After: passes.');
});
