import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { published } from '../support/examples.ts';
import { button, editorOf, openOptions, prepend, run, wireLine } from './widget.ts';

const PAGE = '/project/components/';

async function openSandbox(page, url = PAGE) {
  await page.goto(url);
  const sandbox = page.getByRole('region', { name: /^Sandbox/ }).first();
  await openOptions(sandbox);
  return sandbox;
}

const resultOf = (sandbox) => sandbox.getByRole('group', { name: 'Result' });
const repositoryOf = (sandbox) => sandbox.getByRole('textbox', { name: 'Repository' });

/** GitHub never answers, which leaves a busy machine longer to press Stop than the slow sample would. */
async function startStalledRun(sandbox) {
  await sandbox.page().route('https://api.github.com/**', () => {});
  await sandbox.getByRole('switch', { name: 'Live GitHub' }).check();
  await expect(repositoryOf(sandbox)).not.toHaveValue(/_sample/);
  await button(sandbox, 'Run').click();
}

test('a live run replaces the recording, and the page does not move', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await expect(sandbox).toHaveAttribute('data-state', 'idle');
  await expect(sandbox.getByText('Recorded', { exact: true })).toBeVisible();
  const { height } = await sandbox.boundingBox();

  await repositoryOf(sandbox).fill(' https://github.com/_sample/attic/tree/main ');
  await repositoryOf(sandbox).press('Enter');

  await expect(sandbox).toHaveAttribute('data-state', 'done');
  await expect(sandbox.getByRole('status')).toContainText('_sample/attic');
  await expect(resultOf(sandbox)).toContainText(/Sample data.*archivedtrue/);
  await expect(sandbox.getByText('Live', { exact: true })).toBeVisible();
  await expect(sandbox.getByText('Recorded')).toHaveCount(0);
  await expect(sandbox.locator('.run-logs')).toContainText('POST /mcp tools/call 200');
  await button(sandbox, 'Edit').click();
  await expect(editorOf(sandbox)).toBeFocused();
  expect((await sandbox.boundingBox()).height).toBe(height);
});

test('a line opens to its headers and their explanation, and copies as curl on plain http', async ({
  page,
  baseURL,
}) => {
  const sandbox = await openSandbox(page, baseURL.replace('localhost', 'guide.test') + PAGE);
  for (const source of ['recorded', 'live']) {
    if (source === 'live') await run(sandbox);
    await wireLine(sandbox, 'POST /mcp tools/call').click();
    const opened = sandbox.locator('.wire [open]');
    await expect(opened).toContainText('mcp-protocol-version: 2025-11-25');
    await expect(opened.getByRole('link').first()).toHaveAttribute('href', /2025-11-25\/basic\/transports#/);
    await expect(opened.locator('.t-string').first()).toBeVisible();
    await button(opened, 'Copy as curl').click();
    await expect(opened).toContainText('Copied');

    await repositoryOf(sandbox).clear();
    await repositoryOf(sandbox).press('ControlOrMeta+V');
    await expect(repositoryOf(sandbox)).toHaveValue(
      /^curl .*localhost:3002\/mcp.*--data-raw '.*github_repo_stats/,
    );
    await repositoryOf(sandbox).fill('_sample/attic');
  }
});

test('a bad repository is refused, and a tool error is a result', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await repositoryOf(sandbox).fill('just-a-name');
  await run(sandbox, 'failed');
  await expect(sandbox.getByRole('alert')).toContainText('Expected owner/repo');

  await repositoryOf(sandbox).fill('octo/real');
  await run(sandbox);
  await expect(sandbox.getByRole('alert')).toHaveCount(0);
  await expect(resultOf(sandbox)).toContainText('Tool error');
  await expect(sandbox.getByRole('status')).toContainText('switch on Live GitHub');
});

test('the switch sends the tool to GitHub, whose text stays text', async ({ page }) => {
  const description = '<img src=x onerror=alert(1)>';
  await page.route('https://api.github.com/repos/octo/real', (route) =>
    route.fulfill({
      headers: { 'access-control-allow-origin': '*' },
      json: {
        full_name: 'octo/real',
        description,
        stargazers_count: 1234,
        subscribers_count: 1,
        forks_count: 2,
        open_issues_count: 3,
        language: null,
        license: null,
        pushed_at: null,
        archived: false,
        html_url: 'https://github.com/octo/real',
      },
    }),
  );
  const sandbox = await openSandbox(page);
  await sandbox.getByRole('switch', { name: 'Live GitHub' }).check();
  await expect(repositoryOf(sandbox)).not.toHaveValue(/_sample/);
  await repositoryOf(sandbox).fill('octo/real');
  await run(sandbox);
  await expect(resultOf(sandbox)).toContainText(`Live from GitHubfullNameocto/realdescription${description}`);
  await expect(resultOf(sandbox)).toContainText('1234');
});

test('progress shows as it comes; Stop stops, and a new run cancels the last', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await startStalledRun(sandbox);
  await expect(resultOf(sandbox)).toContainText('Progress:');
  await button(sandbox, 'Stop').click();
  await expect(sandbox).toHaveAttribute('data-state', 'idle');
  await expect(resultOf(sandbox)).toContainText('Stopped');
  await expect(button(sandbox, 'Run')).toBeFocused();

  for (const name of ['Run', 'Run', 'Stop', 'Run', 'attic']) await button(sandbox, name).click();
  await expect(sandbox).toHaveAttribute('data-state', 'done');
  await expect(resultOf(sandbox)).toContainText('_sample/attic');
  await expect(wireLine(sandbox, 'POST /mcp tools/call')).toHaveCount(1);
});

test('a change of runtime stops the run, and the next run works', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await startStalledRun(sandbox);
  await expect(sandbox).toHaveAttribute('data-state', 'running');
  await sandbox.getByRole('combobox', { name: 'Runtime' }).selectOption('webcontainer');
  await expect(sandbox).toHaveAttribute('data-state', 'idle');
  await sandbox.getByRole('combobox', { name: 'Runtime' }).selectOption('worker');
  await button(sandbox, 'attic').click();
  await expect(sandbox).toHaveAttribute('data-state', 'done');
});

test('two sandboxes of one server keep their own settings, and share edits', async ({ page }) => {
  const stream = await openSandbox(page);
  const json = page.getByRole('region', { name: /JSON_RESPONSE=true/ });
  await prepend(stream, `console.log('shared edit');`);
  await expect(json.getByText('Edited', { exact: true })).toBeVisible();
  await run(stream);
  await run(json);
  await expect(wireLine(stream, 'event progress')).toHaveCount(1);
  await expect(wireLine(json, 'event')).toHaveCount(0);
  await expect(json.getByRole('group', { name: 'Log lines' })).toContainText('shared edit');
});

for (const [fault, line, message] of [
  ['a syntax error', 'const = 1;', /SyntaxError.*streamable-http\.ts, line 1\)/],
  ['a throw', `throw new Error('on purpose');`, /on purpose.*streamable-http\.ts, line 1\)/],
  ['an unknown import', `import 'left-pad';`, /left-pad.*streamable-http\.ts, line 1\)/],
  ['an endless loop', 'while (true) {}', /loop/],
  [
    'a flood',
    `setInterval(() => console.log('x'.repeat(99).concat('\\n').repeat(5000))); await new Promise(() => {});`,
    /output/,
  ],
]) {
  test(`${fault} gets a clear alert, and the sandbox recovers`, { tag: '@release' }, async ({ page }) => {
    const sandbox = await openSandbox(page);
    await prepend(sandbox, line);
    await run(sandbox, 'failed');
    await expect(sandbox.getByRole('alert')).toContainText(message);
    await button(sandbox, 'Reset').click();
    await run(sandbox);
  });
}

test('a file that the server imports can be edited, and a failure leads back to its line', async ({
  page,
}) => {
  const sandbox = await openSandbox(page);
  const file = sandbox.getByRole('combobox', { name: 'File' });
  await file.selectOption('examples/tool/sdk1.ts');
  await prepend(sandbox, `\nthrow new Error('from the tool');`);
  await file.selectOption('examples/servers/streamable-http.ts');
  await editorOf(sandbox).press('ControlOrMeta+Enter');
  await expect(sandbox.getByRole('alert')).toContainText('examples/tool/sdk1.ts, line 2');
  await button(sandbox, 'Show the line').click();
  await expect(sandbox.locator('.cm-activeLine')).toContainText('from the tool');

  await page.keyboard.press('Tab');
  await expect(editorOf(sandbox)).not.toBeFocused();
});

test('a run that fails with a known error links to its page', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await button(sandbox, 'Edit').click();
  const source = await (await page.request.get('/source/examples/servers/streamable-http.ts.txt')).text();
  await editorOf(sandbox).fill(
    source.replace('sessionIdGenerator: undefined', `sessionIdGenerator: () => 'id'`),
  );
  await run(sandbox, 'failed');
  await expect(sandbox.getByRole('alert')).toContainText('Server not initialized');
  await expect(sandbox.locator('.run-fault').getByRole('link')).toHaveAttribute(
    'href',
    '/troubleshoot/not-initialized/',
  );
});

for (const [part, pattern] of [
  ['the widget', /\/mount\.[\w-]+\.js/],
  ['the client', /\/legacy\.[\w-]+\.js/],
]) {
  test(`a failed download of ${part} can be tried again`, async ({ page }) => {
    await page.route(pattern, (route) => route.abort());
    const sandbox = await openSandbox(page);
    await repositoryOf(sandbox).fill('_sample/attic');
    await run(sandbox, 'failed');
    await expect(sandbox.getByRole('alert')).toContainText('could not be downloaded');
    await page.unroute(pattern);
    await run(sandbox);
    await expect(resultOf(sandbox)).toContainText('_sample/attic');
  });
}

test('a failed download of the editor can be tried again', async ({ page }) => {
  const pattern = /\/editor\.[\w-]+\.js|\/source\//;
  await page.route(pattern, (route) => route.abort());
  const sandbox = await openSandbox(page);
  await button(sandbox, 'Edit').click();
  await expect(sandbox.getByRole('alert')).toContainText('try again');
  await page.unroute(pattern);
  await button(sandbox, 'Edit').click();
  await expect(editorOf(sandbox)).toBeFocused();
});

test('without JavaScript the code and a labelled recording show', async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(PAGE);
  const sandbox = page.getByRole('region', { name: /^Sandbox/ }).first();
  await expect(sandbox.getByRole('group', { name: /^Source of/ })).toContainText('sessionIdGenerator');
  await expect(sandbox.getByText('Recorded', { exact: true })).toBeVisible();
  await expect(button(sandbox, 'Run')).toBeHidden();
  await wireLine(sandbox, '405').click();
  await expect(sandbox.getByText('offers no GET stream')).toBeVisible();
  await sandbox.page().close();
});

for (const [colorScheme, width] of [
  ['light', 360],
  ['dark', 1440],
]) {
  test(
    `a used sandbox and case are accessible and fit, ${colorScheme} at ${width} px`,
    { tag: '@release' },
    async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const sandbox = await openSandbox(page);
      await run(sandbox);
      await wireLine(sandbox, 'POST /mcp tools/call').click();
      await prepend(sandbox, '// an edit');
      await run(page.locator('[data-widget="case"]').first());

      const { violations } = await new AxeBuilder({ page })
        .include('.lab-panel')
        .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
        .analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    },
  );
}

test('a first sandbox has few controls, and shows Run and the result on a laptop’s screen', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(PAGE);
  const sandbox = page.getByRole('region', { name: /^Sandbox/ }).first();
  await expect(sandbox.getByRole('button')).toHaveText(['Options', 'Run', 'Edit', 'Copy']);
  await sandbox.evaluate((element) => element.scrollIntoView());
  for (const part of [button(sandbox, 'Run'), resultOf(sandbox)])
    await expect(part).toBeInViewport({ ratio: 1 });

  await sandbox.locator('.wire summary').last().click();
  // The row is taller than its list, so it fills the list from the top.
  const topOf = async (selector) => (await sandbox.locator(selector).boundingBox()).y;
  await expect.poll(async () => (await topOf('.wire [open]')) - (await topOf('.wire'))).toBeLessThan(50);
  await expect(sandbox.locator('.wire [open] summary')).toBeInViewport({ ratio: 0.9 });
});

test('the result shows whatever the tool returned, and is out of date once the code or input changes', async ({
  page,
}) => {
  const sandbox = await openSandbox(page);
  await sandbox.getByRole('combobox', { name: 'File' }).selectOption('examples/tool/repo-stats.ts');
  await editorOf(sandbox).fill(
    published('examples/tool/repo-stats.ts')
      .replace('text: JSON.stringify(stats)', `text: 'My own words'`)
      .replace('structuredContent: stats', 'structuredContent: { ...stats, added: [7] }'),
  );
  await expect(resultOf(sandbox)).toHaveAttribute('data-outdated', 'code');
  await repositoryOf(sandbox).fill('Lighthouse');
  await run(sandbox);
  await expect(resultOf(sandbox)).toContainText(/My own words.*_sample\/lighthouse.*added\[7\]/);
  await expect(resultOf(sandbox)).not.toHaveAttribute('data-outdated');

  await repositoryOf(sandbox).fill('attic');
  await expect(resultOf(sandbox)).toHaveAttribute('data-outdated', 'input');
  await expect(sandbox).toHaveAttribute('data-state', 'idle');
});

test('an edit stops the run under way, and takes an old error away', async ({ page }) => {
  const sandbox = await openSandbox(page);
  await startStalledRun(sandbox);
  await expect(sandbox).toHaveAttribute('data-state', 'running');
  await prepend(sandbox, `throw new Error('on purpose');`);
  await expect(sandbox.getByRole('status')).toContainText('The code has changed, so the run was stopped');
  await run(sandbox, 'failed');
  await prepend(sandbox, '// mending');
  await expect(sandbox.getByRole('alert')).toHaveCount(0);
});

test('an error in unedited code names the line that the editor shows', async ({ page }) => {
  const sandbox = await openSandbox(page);
  // The server's call of `listen` comes after its regions.
  await sandbox.getByRole('combobox', { name: 'File' }).selectOption('examples/servers/lib/listen.ts');
  await editorOf(sandbox).fill('export const listen = undefined;');
  await run(sandbox, 'failed');
  await button(sandbox, 'Show the line').click();
  await expect(sandbox.locator('.cm-activeLine')).toContainText('listen(app');
});
