import { expect, test } from '@playwright/test';
import RELEASED from '../../src/workspace/drafts-0.1.fixture.json' with { type: 'json' };
import { button, editorOf, prepend, reset, run } from './widget.ts';

const PATH = 'examples/servers/streamable-http.ts';
const KEY = `mcp-lab:draft:server/streamable-http|${PATH}`;

async function openSandbox(page) {
  await page.goto('/project/components/');
  return page.getByRole('region', { name: /^Sandbox/ }).first();
}

const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
const store = (page, record) =>
  page.addInitScript(
    ([key, value]) => window === top && localStorage.setItem(key, value),
    [KEY, JSON.stringify(record)],
  );

test('an edit survives a reload, and Reset can be undone', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await prepend(sandbox, '// mine');
  await page.reload();
  await expect(editorOf(sandbox)).toContainText('// mine');
  expect(await stored(page)).toMatchObject({ version: 1, path: PATH });

  await button(sandbox, 'Reset').click();
  await expect(editorOf(sandbox)).not.toContainText('// mine');
  expect(await stored(page)).toBeNull();
  await button(sandbox, 'Undo').click();
  await expect(editorOf(sandbox)).toContainText('// mine');
  expect((await stored(page)).source).toContain('// mine');
});

test(
  'full storage is reported, the edit still runs, and it is saved once there is room',
  { tag: '@release' },
  async ({ page }) => {
    const sandbox = await openSandbox(page);
    await page.evaluate(() => {
      for (let size = 1 << 22, index = 0; size > 0;) {
        try {
          localStorage.setItem(`filler-${index++}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await prepend(sandbox, `console.log('unsaved');`);
    await expect(sandbox.getByRole('alert')).toContainText('storage is full');
    await expect(sandbox.getByRole('alert')).toBeInViewport();
    await run(sandbox);
    await expect(sandbox.getByRole('group', { name: 'Log lines' })).toContainText('unsaved');

    await page.evaluate(() => localStorage.clear());
    await prepend(sandbox, '// more');
    await expect(sandbox.getByRole('alert')).toHaveCount(0);
    expect((await stored(page)).source).toContain('unsaved');
  },
);

test('blocked storage is reported, and leaving the page asks first', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    }),
  );
  const sandbox = await openSandbox(page);
  await prepend(sandbox, '// mine');
  await expect(sandbox.getByRole('alert')).toContainText('blocks storage');

  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await expect(editorOf(sandbox)).toContainText('// mine');
});

test(
  'a second tab follows the first, and neither overwrites the other',
  { tag: '@release' },
  async ({ page, context }) => {
    const first = await openSandbox(page);
    const second = await openSandbox(await context.newPage());
    await prepend(first, '// first');
    await expect(editorOf(second)).toContainText('// first');

    await prepend(second, '// second');
    await expect(first.getByRole('alert')).toContainText('another tab');
    await prepend(first, '// first again');
    expect((await stored(page)).source).toMatch(/^\/\/ second\n\/\/ first\n/);

    await button(first, 'Keep this one').click();
    expect((await stored(page)).source).toMatch(/^\/\/ first again\n/);
    await expect(editorOf(second)).toContainText('// second');
    await button(second, 'Use the other tab’s').click();
    await expect(editorOf(second)).toContainText('// first again');
  },
);

test('a draft outlives a change to its example', async ({ page }) => {
  const draft = { version: 1, scope: 'server/streamable-http', path: PATH, savedAt: '2027-01-01T00:00:00Z' };
  await store(page, { ...draft, source: '// my draft', base: '// an older example' });
  const sandbox = await openSandbox(page);
  await expect(editorOf(sandbox)).toHaveText('// my draft');
  await expect(sandbox).toContainText('has changed since you edited it');
});

test('a draft of an unknown version is neither overwritten nor removed', async ({ page }) => {
  const future = { version: 2, text: 'from a later release' };
  await store(page, future);
  const sandbox = await openSandbox(page);
  await prepend(sandbox, '// mine');
  await expect(sandbox.getByRole('alert')).toContainText('another version');
  await button(sandbox, 'Reset').click();
  await expect(button(sandbox, 'Undo')).toBeVisible();
  expect(await stored(page)).toEqual(future);
});

test('Reset takes the shown file alone, and outlasts a double click, typing, another Reset and a reload', async ({
  page,
}) => {
  const sandbox = await openSandbox(page);
  const file = sandbox.getByRole('combobox', { name: 'File' });
  await file.selectOption('examples/tool/github.ts');
  await prepend(sandbox, '// in the tool');
  await file.selectOption(PATH);
  await prepend(sandbox, '// real work');
  await button(sandbox, 'Reset').dblclick();
  await expect(editorOf(sandbox)).not.toContainText('// real work');
  await prepend(sandbox, '// a slip');
  await reset(sandbox);

  await page.reload();
  await expect(editorOf(sandbox)).toContainText('// in the tool');
  await file.selectOption(PATH);
  for (const text of ['// a slip', '// real work']) {
    await button(sandbox, 'Undo').click();
    await expect(editorOf(sandbox)).toContainText(text);
  }
  await button(sandbox, 'Forget it').click();
  await expect(button(sandbox, 'Undo')).toHaveCount(0);
  expect((await stored(page)).source).toContain('// real work');
});

test.describe('with drafts from release 0.1.0', () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(
      (drafts) => {
        for (const draft of window === top ? drafts : [])
          localStorage.setItem(`mcp-lab:draft:${draft.scope}|${draft.path}`, JSON.stringify(draft));
      },
      [...RELEASED, { ...RELEASED[0], path: 'examples/harness/wait.ts', source: '// left behind', base: '' }],
    ),
  );

  test('a server opens without its markers and runs, and a file that nothing imports opens too', async ({
    page,
  }) => {
    const sandbox = await openSandbox(page);
    await expect(editorOf(sandbox)).toContainText('An old draft');
    await expect(editorOf(sandbox)).not.toContainText('#region');
    await expect(sandbox.getByRole('group', { name: 'Result' })).toHaveAttribute('data-outdated', 'code');
    await run(sandbox);
    await expect(sandbox.getByRole('group', { name: 'Log lines' })).toContainText('An old draft');
    expect(await stored(page)).toEqual(RELEASED[0]);

    await sandbox.getByRole('combobox', { name: 'File' }).selectOption('examples/harness/wait.ts');
    await expect(editorOf(sandbox)).toHaveText('// left behind');
    await expect(sandbox).toContainText('No program here imports this file');
  });

  test('a draft of a shared file runs under today’s server', async ({ page }) => {
    await page.goto('/transports/http-sse/');
    const sandbox = page.locator('[data-drafts="server/http-sse"]').first();
    await run(sandbox);
    await expect(sandbox.getByRole('group', { name: 'Log lines' })).toContainText('An old draft');
  });

  test(
    'a client gets the files that it imported, which are listed and open',
    { tag: '@release' },
    async ({ page }) => {
      await page.goto('/migrate/clients/');
      const region = page.locator('[data-drafts="case/client-fallback"]');
      await expect(editorOf(region)).toContainText('An old draft');
      await region.getByRole('combobox', { name: 'File' }).selectOption('examples/client/printable.ts');
      await expect(editorOf(region)).toContainText('export function printable');
      await run(region, 'done', 'Run after');
      await expect(region.getByRole('status')).toHaveText('After: passes.');
    },
  );
});
