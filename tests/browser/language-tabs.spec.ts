import { expect, test } from '@playwright/test';

const chosen = (page) => page.getByRole('tab', { name: /^(TypeScript|Python)$/, selected: true });

test('the choice of language holds for the whole page, and for the next page', async ({ page }) => {
  await page.goto('/migrate/cheat-sheet/');
  await expect(chosen(page)).toHaveText(Array(4).fill('TypeScript'));
  await page.getByRole('tab', { name: 'Python' }).first().click();
  await expect(chosen(page)).toHaveText(Array(4).fill('Python'));
  await expect(page.getByRole('region', { name: /in Python$/ })).toContainText('stateless_http=True');

  await page.goto('/transports/stdio/');
  await expect(page.getByRole('tabpanel', { name: 'Python' })).toContainText('mcp.run(transport="stdio")');
  await page.goto('/transports/stdio/?language=typescript');
  await expect(chosen(page)).toHaveText('TypeScript');
});
