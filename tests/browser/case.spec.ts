import { expect, test } from '@playwright/test';
import { button, editorOf, prepend, run, wireLine } from './widget.ts';

async function openCase(page) {
  await page.goto('/project/components/');
  const region = page.getByRole('region', { name: /does not hold its session/ });
  const side = (name) => region.getByRole('group', { name, exact: true });
  return { region, broken: side('Broken'), fixed: side('Fixed') };
}

test('Run checks both versions, and a failing “before” reads as the lesson', async ({ page }) => {
  const { region, broken, fixed } = await openCase(page);
  await expect(region.getByRole('deletion').filter({ hasText: 'new Map' })).toBeVisible();
  await expect(
    region.getByRole('insertion').filter({ hasText: 'sessionIdGenerator: undefined' }),
  ).toBeVisible();

  await run(region);
  await expect(region.getByRole('status')).toHaveText('Broken: fails, as expected. Fixed: passes.');
  await expect(region.getByRole('alert')).toHaveCount(0);
  await expect(region.getByText('Live', { exact: true })).toHaveCount(2);
  await expect(broken.getByRole('list', { name: 'Requirements' })).toContainText(
    /Failed: .*Session not found/,
  );
  await expect(fixed.getByRole('list', { name: 'Requirements' })).not.toContainText('Failed');
});

test('a requirement leads to the exchange that shows it', async ({ page }) => {
  const { broken } = await openCase(page);
  await broken.getByRole('button', { name: 'POST /mcp → 404' }).click();
  await expect(wireLine(broken, 'Session not found')).toBeFocused();
  await expect(wireLine(broken, 'Session not found')).toContainText('B to Client');
  await expect(broken.locator('.wire [open]')).toContainText('x-served-by: B');
});

test('one version can be edited and run by itself', async ({ page }) => {
  const { region, broken, fixed } = await openCase(page);
  await prepend(region, `setTimeout(() => app.router.stack.length = 0);`);
  await expect(editorOf(region)).toHaveAccessibleName(/after\.ts/);
  await run(region, 'done', 'Run fixed');
  await expect(fixed).toContainText('Fails 2 of 2');
  await expect(broken.getByText('Recorded', { exact: true })).toBeVisible();

  await button(region, 'Reset').click();
  await run(region, 'done', 'Run fixed');
  await expect(fixed).toContainText('Passes');
  await region.getByRole('combobox', { name: 'File' }).selectOption({ label: 'The fix' });
  await expect(region.getByRole('insertion').first()).toBeVisible();
});

test('a case that needs Node shows its recording, and says why', async ({ page }) => {
  await page.goto('/troubleshoot/stdio-launch/');
  const region = page.locator('.case');
  await expect(region).toContainText('which a web page cannot do');
  await expect(region.getByRole('group', { name: 'Broken' })).toContainText(/Fails, as expected.*Recorded/s);
  await expect(region.getByRole('button', { name: /^Run/ })).toHaveCount(0);
});

test(
  'an edit takes the verdict from its own side alone, also after a reload',
  { tag: '@release' },
  async ({ page }) => {
    const { region, broken, fixed } = await openCase(page);
    await prepend(region, '// mine');
    for (const visit of ['first', 'second']) {
      if (visit === 'second') await page.reload();
      await expect(fixed).toHaveAttribute('data-outdated', 'code');
      await expect(fixed.getByText('Passes')).toBeHidden();
      await expect(broken.getByText('Fails, as expected')).toBeVisible();
    }
    await run(region, 'done', 'Run broken');
    await expect(fixed.getByText('Passes')).toBeHidden();
    await run(region, 'done', 'Run fixed');
    await expect(fixed.getByText('Passes')).toBeVisible();
  },
);

test('a finished check shows its first failure, or else the start of its traffic', async ({ page }) => {
  await page.goto('/troubleshoot/cors/');
  const region = page.locator('[data-widget="case"]');
  await run(region);
  const wireOf = (name) => region.getByRole('group', { name, exact: true }).locator('.wire');
  await wireOf('Broken').scrollIntoViewIfNeeded();
  await expect(wireOf('Broken').locator('[data-held="false"]').first()).toBeInViewport();
  await expect(wireOf('Fixed').getByRole('listitem').first()).toBeInViewport();
});
