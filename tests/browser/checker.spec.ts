import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { FAULTS } from '../../src/lookup/catalogue.ts';
import { fakeMcp, refuse, send, serve } from '../doubles/fake-mcp.ts';
import { run } from './widget.ts';

async function open(page, path, name) {
  await page.goto(path);
  const widget = page.getByRole('region', { name, exact: true });
  return { widget, report: widget.getByRole('group', { name: 'Report' }) };
}

async function expectEach({ widget, report }, label, expectations) {
  for (const [choice, ...texts] of expectations) {
    await widget.getByRole('combobox', { name: label }).selectOption({ label: choice });
    await expect(report).toContainText(`${choice}Live`);
    await expect(widget).toHaveAttribute('data-state', 'done', { timeout: 60_000 });
    for (const text of texts) await expect(report).toContainText(text);
    await expect(widget.locator('.frame-status')).toHaveText('Finished. The report is below.');
  }
}

const dotOf = (widget) =>
  widget.locator('.frame-status').evaluate((status) => getComputedStyle(status, '::before').backgroundColor);

const titleOf = (fault) => FAULTS.find(({ slug }) => slug === fault).title;

const CLEAN = 'Found no errors and no warnings.';

test('each way to treat a session id', { tag: '@release' }, async ({ page }) => {
  await expectEach(await open(page, '/transports/sessions/', 'Probe a server’s sessions'), 'Behaviour', [
    ['Issues no id', '(none)', CLEAN],
    ['Issues an id and requires it', '(enforced)', CLEAN],
    ['Issues an id and ignores it', '(ignored)', titleOf('session-ignored')],
    ['Requires an id, but takes any', '(enforced)', titleOf('session-ignored')],
    ['Answers 400 to an unknown id', '(enforced)', titleOf('stale-session')],
  ]);
});

test('each answer to GET', { tag: '@release' }, async ({ page }) => {
  await expectEach(await open(page, '/transports/get-stream/', 'Probe a server’s GET'), 'Behaviour', [
    ['Holds a quiet stream open', '(open)', CLEAN],
    ['Answers 405', '(not-offered)', CLEAN],
    ['Opens a stream and closes it', '(closed)', CLEAN],
    ['Wants its session id', '(other-4xx)', CLEAN],
    ['Has no GET route', '(other-4xx)', titleOf('get-stream')],
    ['Serves a web page', '(not-event-stream)', titleOf('get-stream')],
    ['Never sends the headers', '(network-error)', titleOf('proxy-buffering')],
  ]);
});

test('the whole check, on the guide’s servers', { tag: '@release' }, async ({ page }) => {
  const checker = await open(page, '/check/', 'Check an endpoint');
  await expect(checker.report).toContainText('Recorded');
  await expect(checker.report.getByRole('link', { name: titleOf('wrong-instance') })).toHaveAttribute(
    'href',
    '/troubleshoot/wrong-instance/',
  );
  await expect(checker.report).not.toContainText(/other-4xx|substituted/);
  await expectEach(checker, 'Server', [['Streamable HTTP with sessions', CLEAN]]);
  const clean = await dotOf(checker.widget);
  await expectEach(checker, 'Server', [
    ['2026-07-28 and the 2025 revisions', CLEAN],
    ['HTTP+SSE', 'Found no errors and 1 warning.'],
    ['One McpServer for everyone', titleOf('shared-server')],
    ['Sessions behind round robin', titleOf('wrong-instance')],
  ]);
  expect(await dotOf(checker.widget)).not.toBe(clean);
  expect((await new AxeBuilder({ page }).include('.checker').analyze()).violations).toEqual([]);
});

test.describe('a URL of the reader’s', () => {
  async function checkUrl(page, url) {
    const { widget, report } = await open(page, '/check/', 'Check an endpoint');
    // The embedder policy that the site is served with changes what a page can see.
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await widget.getByRole('textbox', { name: 'Or your URL' }).fill(url);
    await run(widget);
    await expect(report).toContainText(`mcp-transport-lab check ${url}`);
    return { widget, report };
  }

  async function checkFromPage(page, corsHeaders, habits) {
    const first = (req, res) => {
      for (const name of corsHeaders) res.setHeader(`access-control-${name}`, '*');
      return req.method === 'OPTIONS' ? send(res, 204) : habits?.(req, res);
    };
    const handler = fakeMcp({ sessions: true, first });
    using server = await serve(handler);
    return { ...(await checkUrl(page, server.url)), sessions: handler.open };
  }

  const ADMITTING = ['allow-origin', 'allow-headers', 'allow-methods'];

  test('is checked, with what a page cannot probe named, and its text kept as text', async ({ page }) => {
    const html = (req, res) => req.method === 'GET' && res.end('<img src=x alt=injected>');
    const { report, sessions } = await checkFromPage(page, [...ADMITTING, 'expose-headers'], html);
    await expect(report).toContainText('It issues a session id, and requires it');
    await expect(report).toContainText('Not testedA page cannot choose its Origin.');
    await expect(report).toContainText('<img src=x alt=injected>');
    expect(sessions.size).toBe(0);
  });

  test('that hides its session id has a CORS fault', async ({ page }) => {
    await expect((await checkFromPage(page, ADMITTING)).report).toContainText(titleOf('cors'));
  });

  test('that refuses the page’s Origin is not said to want credentials', async ({ page }) => {
    const { report } = await checkFromPage(page, ADMITTING, (_req, res) =>
      refuse(res, 403, 'Invalid Origin'),
    );
    await expect(report).toContainText(titleOf('host-and-origin'));
    await expect(report).not.toContainText('credentials');
  });

  test(
    'that admits no page is said to be running, and the settings that are offered work',
    { tag: '@release' },
    async ({ page }) => {
      const { widget, report } = await checkFromPage(page, []);
      await expect(report).toContainText('The server is running, but its CORS settings');
      await expect(widget).toHaveAttribute('data-verdict', 'warn');
      const offered = await report
        .getByRole('list', { name: 'CORS headers' })
        .getByRole('listitem')
        .allTextContents();

      const first = (req, res) => {
        for (const line of offered) res.setHeader(...line.split(': '));
        return req.method === 'OPTIONS' && send(res, 204);
      };
      using mended = await serve(fakeMcp({ sessions: true, first }));
      await widget.getByRole('textbox', { name: 'Or your URL' }).fill(mended.url);
      await expect(report).toHaveAttribute('data-outdated', 'input');
      await expect(widget).not.toHaveAttribute('data-verdict');
      await run(widget);
      await expect(report).toContainText(CLEAN);
      await expect(report).not.toContainText('CORS settings');
      await expect(report).not.toHaveAttribute('data-outdated');
    },
  );

  test('with no server behind it is not blamed on CORS', async ({ page }) => {
    const server = await serve(fakeMcp());
    server.close();
    const { report } = await checkUrl(page, server.url);
    await expect(report).toContainText('Nothing answered at');
    await expect(report).not.toContainText('CORS');
  });
});
