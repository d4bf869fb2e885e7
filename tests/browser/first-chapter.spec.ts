import { expect, test } from '@playwright/test';
import { expectAccessible } from './accessibility.ts';
import { button, run } from './widget.ts';

const shown = (figure, text) => figure.getByText(text).filter({ visible: true });

test('a figure steps by keyboard on a phone, and prints every step', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('/start/what-is-mcp/');
  const figure = page.getByRole('figure', { name: /How many stars/ });
  const caption = figure.locator('[aria-live]');
  await expect(shown(figure, 'It has 4,210 stars')).toHaveCount(0);

  await button(figure, 'Step').press('Enter');
  await page.keyboard.press('ArrowRight');
  await expect(caption).toContainText(/^3\. .*Stars, forks, watchers/);
  await button(figure, 'Back').press('Enter');
  await expect(button(figure, 'Step 2')).toHaveAttribute('aria-current', 'step');
  await button(figure, 'Step 7').press('Enter');
  await expect(shown(figure, 'It has 4,210 stars').last()).toBeInViewport();
  await expectAccessible(page, '.step-figure');
  await button(figure, 'Start again').press('Enter');
  await expect(caption).toContainText(/^1\. /);

  await page.emulateMedia({ media: 'print' });
  await expect(figure.locator('.step-caption:visible')).toHaveCount(7);
});

test('Play moves a figure on until it is paused, or ends', async ({ page }) => {
  await page.clock.install();
  await page.goto('/start/what-is-mcp/');
  const figure = page.getByRole('figure', { name: /How many stars/ });
  const caption = figure.locator('[aria-live]');
  await button(figure, 'Play').click();
  await button(figure, 'Pause').click();
  await page.clock.runFor(120_000);
  await expect(caption).toContainText(/^2\. /);
  await button(figure, 'Play').click();
  await page.clock.runFor(120_000);
  await expect(caption).toContainText(/^7\. /);
  await expect(button(figure, 'Play')).toBeVisible();
});

test('a message typed by hand outlasts a reload, until Reset', async ({ page }) => {
  await page.goto('/start/messages/');
  const widget = page.getByRole('region', { name: 'Send a message by hand' });
  const message = widget.getByRole('textbox', { name: 'Message' });
  await button(widget, 'List the tools').click();
  await expect(message).toHaveValue(/tools\/list/);
  await message.fill('{"mine":1}');
  await page.reload();
  await expect(message).toHaveValue('{"mine":1}');
  await button(widget, 'Reset').click();
  await expect(message).toHaveValue(/tools\/list/);
  expect(await page.evaluate(() => localStorage.getItem('mcp-lab:message:List the tools'))).toBeNull();
});

test('with JavaScript off, a figure and the message widget show their labelled recordings', async ({
  browser,
}) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto('/start/messages/');
  const figure = page.getByRole('figure', { name: 'From the handshake to a result' });
  await expect(figure).toContainText('Recorded');
  await expect(figure.locator('.step-caption:visible')).toHaveCount(7);
  await expect(figure.getByRole('button')).toHaveCount(0);
  await expect(page.getByRole('group', { name: 'Answer' })).toContainText(/Recorded.*Counted to 3/s);
});

test('a message typed by hand gets the server’s raw answer, and bad JSON gets its cause', async ({
  page,
}) => {
  await page.goto('/start/messages/');
  const widget = page.getByRole('region', { name: 'Send a message by hand' });
  const message = widget.getByRole('textbox', { name: 'Message' });
  const answer = widget.getByRole('group', { name: 'Answer' });
  const call = (to) => `"method":"tools/call","params":{"name":"count","arguments":{"to":${to}}}`;

  for (const [text, raw, status] of [
    [`{"jsonrpc":"2.0","id":"<b>",${call(1)}}`, /Live.*data: .*Counted to 1.*"id":"<b>"/s, 'is a result,'],
    [`{"jsonrpc":"2.0","id":1,${call(99)}}`, '"isError":true', 'tool error'],
    ['{"jsonrpc":"2.0","id":1,"method":"tools/dance"}', 'Method not found', 'is an error'],
    [`{"jsonrpc":"2.0",${call(1)}}`, '202 Accepted', 'no response'],
    ['{"id":1,"method":"ping"}', '400 Bad Request', 'needs "jsonrpc"'],
  ]) {
    await message.fill(text);
    await run(widget, 'done', 'Send');
    await expect(answer).toContainText(raw);
    await expect(widget.locator('.frame-status')).toContainText(status);
  }

  for (const [text, cause] of [
    [' ', 'is empty'],
    ['{"id":1,}', 'Remove the comma'],
    ['{\u00a0"id":1}', 'no-break space'],
    ['{“id”:1}', 'curly quotes'],
  ]) {
    await message.fill(text);
    await run(widget, 'failed', 'Send');
    await expect(widget.getByRole('alert')).toContainText(cause);
  }

  await button(widget, 'Ask for progress').click();
  await expect(answer).toContainText(/"progress":3.*Counted to 3/s);
  await expect(answer).not.toHaveAttribute('data-outdated');
  await button(widget, 'Call the tool').click();
  await expect(message).toHaveValue('{“id”:1}');
});
