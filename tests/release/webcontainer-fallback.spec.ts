// The real package, with its host blocked.
import { expect } from '@playwright/test';
import { choose, open, PAGE, press, runtimeSelect, test } from '../webcontainer/fixtures.ts';
import { editorOf, prepend, run } from '../browser/widget.ts';

const EDIT = `console.log('My edit', 'ran');`;

async function expectWayOut(sandbox, cause) {
  await expect(sandbox.page().getByRole('alert').filter({ hasText: 'WebContainer' })).toContainText(cause, {
    timeout: 20_000,
  });
  await press(sandbox, 'Use the instant runtime');
  await expect(runtimeSelect(sandbox)).toHaveValue('worker');
  await expect(runtimeSelect(sandbox)).toBeFocused();
  await expect(sandbox).toHaveAttribute('data-state', 'done');
  await expect(editorOf(sandbox)).toContainText(EDIT);
  await expect(sandbox).toContainText('My edit ran');
}

test('StackBlitz is asked for nothing until it is chosen, and a blocked host is named', async ({
  page,
  outside,
}) => {
  const sandbox = await open(page);
  await run(sandbox);
  await prepend(sandbox, EDIT);
  expect(outside).toEqual([]);

  await choose(sandbox, 'WebContainer');
  await press(sandbox, 'Run');
  await expect(sandbox).toHaveAttribute('data-state', 'failed');
  await expectWayOut(sandbox, 'stackblitz.com, which WebContainer loads from, cannot be reached');
  expect(outside[0]).toMatch(/^https:\/\/stackblitz\.com\/headless\?coep=require-corp&version=/);
});

test('a host that never answers brings the alert too', async ({ page }) => {
  await page.route('https://stackblitz.com/**', () => {});
  await page.clock.install();
  const sandbox = await open(page);
  await prepend(sandbox, EDIT);
  const asked = page.waitForRequest('https://stackblitz.com/**');
  await choose(sandbox, 'WebContainer');
  await asked;
  await page.clock.fastForward(19_000);
  await expectWayOut(sandbox, 'may still finish');
});

for (const [kind, headers] of [
  ['that an isolated page may not read', {}],
  ['that it may', { 'cross-origin-resource-policy': 'cross-origin' }],
]) {
  test(`a 404 ${kind} names the key, the allowed sites and the referrer policy`, async ({ page }) => {
    await page.route('https://stackblitz.com/**', (route) => route.fulfill({ status: 404, headers }));
    await page.clock.install();
    const sandbox = await open(page);
    const refused = page.waitForRequest('https://stackblitz.com/**');
    await choose(sandbox, 'WebContainer');
    await refused;
    await page.clock.fastForward(19_000);
    await expect(sandbox.getByRole('alert')).toContainText(/API key.*allowed sites.*Referrer-Policy/);
  });
}

test('once the host is no longer blocked, Run loads it again without a reload', async ({ page }) => {
  const sandbox = await open(page);
  await choose(sandbox, 'WebContainer');
  await expect(sandbox.getByRole('alert')).toContainText('cannot be reached');

  const headers = { 'cross-origin-resource-policy': 'cross-origin' };
  await page.route('https://stackblitz.com/**', (route) => route.fulfill({ headers, body: '' }));
  await Promise.all([page.waitForRequest((request) => request.isNavigationRequest()), press(sandbox, 'Run')]);
  await expect(sandbox).toHaveAttribute('data-state', 'starting');
});

const blockStorage = () => {
  for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      },
    });
  }
};

for (const { obstacle, host = 'localhost', script = () => {}, cause } of [
  { obstacle: 'plain http', host: 'intranet.test', cause: 'needs HTTPS or localhost' },
  { obstacle: 'blocked storage', script: blockStorage, cause: 'blocks storage' },
  { obstacle: 'an unsupported browser', script: () => delete window.WebAssembly, cause: 'not supported' },
]) {
  test(`${obstacle} is named at once, and the edit is kept`, async ({ page, baseURL, outside }) => {
    await page.addInitScript(script);
    const sandbox = await open(page, baseURL.replace('localhost', host) + PAGE);
    await prepend(sandbox, EDIT);
    await choose(sandbox, 'WebContainer');
    await expectWayOut(sandbox, cause);
    expect(outside).toEqual([]);
  });
}
