import { expect, test } from '@playwright/test';
import { copyOf } from '../../src/workspace/copies.ts';
import { published } from '../support/examples.ts';
import { button, editorOf, prepend, run } from './widget.ts';

test.use({ permissions: ['clipboard-read'] });

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function copy(within, name = 'Copy') {
  await button(within, name).click();
  await expect(within).toContainText('Copied all of');
  return clipboard(within.page());
}

test('a diff copies as its whole result, names the files that it needs, and runs when pasted back', async ({
  page,
}) => {
  await page.goto('/migrate/cheat-sheet/');
  const region = page.locator('.case').first();
  const copied = await copy(region);
  expect(copied).toBe(copyOf(published('examples/cases/cheat-sheet/after.ts')));
  expect(copied).not.toContain(`from '../`);
  await expect(region).toContainText(/needs .*repo-stats\.ts.* in the same folder.*npm install .*express/);
  await button(region, 'Copy github.ts').click();
  await expect.poll(() => clipboard(page)).toBe(published('examples/tool/github.ts'));

  await button(region, 'Copy after.ts').click();
  await expect.poll(() => clipboard(page)).toBe(copied);
  await region.getByRole('combobox', { name: 'File' }).selectOption({ label: 'before.ts' });
  await editorOf(region).press('ControlOrMeta+A');
  await editorOf(region).press('ControlOrMeta+V');
  await run(region);
  await expect(region.getByRole('status')).toHaveText('Before: passes. After: passes.');
});

test('a diff that is selected by hand leaves out its removed lines', async ({ page }) => {
  await page.goto('/migrate/cheat-sheet/');
  const diff = page.locator('.case .code-lines').first();
  await expect(diff).toContainText('new SSEServerTransport');
  await diff.selectText();
  await page.keyboard.press('ControlOrMeta+C');
  expect(await clipboard(page)).toContain('new StreamableHTTPServerTransport');
  expect(await clipboard(page)).not.toMatch(/new SSEServerTransport|added:|unchanged lines/);
});

test('a region, an edited sandbox and a case that needs Node each copy a whole file', async ({ page }) => {
  await page.goto('/project/components/');
  expect(await copy(page.locator('.snippet').first(), 'Copy file')).toBe(
    copyOf(published('examples/servers/stdio.ts')),
  );
  const sandbox = page.getByRole('region', { name: /JSON_RESPONSE=true/ });
  await prepend(sandbox, '// mine');
  expect(await copy(sandbox)).toBe(`// mine\n${copyOf(published('examples/servers/streamable-http.ts'))}`);

  await page.goto('/troubleshoot/stdio-launch/');
  expect(await copy(page.locator('.case'))).toBe(copyOf(published('examples/cases/stdio-launch/after.ts')));
});

test('a Python case shows its recording with no Run button, and copies with its tool', async ({ page }) => {
  await page.goto('/migrate/python/');
  const region = page.getByRole('region', { name: /MCPServer on SDK 2/ });
  await expect(region).toContainText(/recording of a real run.*Fails, as expected.*Passes/s);
  await expect(region.getByRole('button', { name: /^Run/ })).toHaveCount(0);
  expect(await copy(region)).toBe(published('examples/cases/python-sdk-2/after.py'));
  await expect(region).toContainText('It needs tools.py and repo_stats.py in the same folder.');
  await button(region, 'Copy tools.py').click();
  await expect.poll(() => clipboard(page)).toBe(published('examples/python/tools.py'));
});
