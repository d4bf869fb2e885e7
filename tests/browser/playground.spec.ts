import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { folderOf } from '../migrate/folder.ts';
import { largeServer } from '../migrate/large-server.ts';
import { expressServer } from '../migrate/servers.ts';
import { choose, test } from '../webcontainer/fixtures.ts';
import { expectAccessible } from './accessibility.ts';
import { field, openFolder, openPlayground, resultOf, statusOf } from './playground.ts';
import { button, editorOf, openOptions, prepend, run, wireLine } from './widget.ts';

const RELEASE = { tag: '@release' };
const ROUND_ROBIN = 'Run behind round robin';

/** As a server of 2025 is written: CommonJS beside TypeScript, on Express 4 and zod 3, with a key. */
const OLD_SERVER = {
  'package.json': JSON.stringify({
    dependencies: { express: '^4.18.0', zod: '^3.22.0', weather: 'file:project/weather' },
  }),
  'tsconfig.json': '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  '.env': 'CITY=Oslo\nKEY=from-the-file\n',
  'data/greeting.txt': 'Hei',
  'weather/package.json': JSON.stringify({
    name: 'weather',
    version: '1.0.0',
    type: 'module',
    exports: './index.js',
  }),
  'weather/index.js': `export class Client { async today() { return 'sunny'; } }`,
  'index.js': `require('dotenv').config();
const express = require('express');
const { SSEServerTransport } = require('@modelcontextprotocol/sdk/server/sse.js');
const package = require('./package');
const router = express.Router();
let transport;
router.use((req, res, next) => (req.get('x-key') === process.env.KEY ? next() : res.sendStatus(401)));
router.get('/stream', async (req, res) => {
  const { createServer } = await import('./src/server.js');
  await createServer(package).connect((transport = new SSEServerTransport('/api/messages', res)));
});
router.post('/messages', (req, res) => transport.handlePostMessage(req, res));
if (require.main === module) express().use(express.static('data')).options('*', () => {}).use('/api', router).listen(8080);`,
  'src/city/index.ts': 'export const city: string = await Promise.resolve(process.env.CITY), unused = 0;',
  'src/server.ts': `import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { Request } from 'only-types';
import { Client } from 'weather';
import { z } from 'zod';
import { city } from '@/city';
const require = createRequire(import.meta.url);
const text = (text: string, _?: Request) => ({ content: [{ type: 'text', text }] });
export function createServer() {
  const client = new Client();
  const server = new McpServer({ name: 'old', version: '1' });
  server.tool('greet', { name: z.string(), extra: z.record(z.any()).optional() }, ({ name }) =>
    text([readFileSync('data/greeting.txt'), name, city, require('../package.json').dependencies.zod].join(' ')));
  server.tool('today', async () => text(await client.today()));
  server.tool('fetch', async () => text(await (await fetch(process.env.SITE)).text()));
  return server;
}`,
};

async function openOldServer(page, folder) {
  const widget = await openPlayground(page);
  await openFolder(widget, folder, OLD_SERVER);
  await openOptions(widget);
  await widget.getByLabel('Environment variables').fill(`KEY=typed-secret\nSITE=${page.url()}`);
  await widget.getByLabel('Request headers').fill('X-Key: typed-secret');
  return widget;
}

async function call(widget, tool, json) {
  await field(widget, 'Tool').selectOption(tool);
  if (json) await widget.getByRole('textbox', { name: 'Arguments', exact: true }).fill(json);
  await run(widget);
  return resultOf(widget);
}

async function paste(widget, source) {
  await button(widget, 'Paste a file').click();
  await expect(editorOf(widget)).toBeFocused();
  await widget.page().keyboard.insertText(source);
}

async function share(widget) {
  await button(widget, 'Share').click();
  return widget.getByRole('textbox', { name: 'Link' }).inputValue();
}

const stored = (page) => page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));

test('the sample fails behind round robin, and succeeds once it is migrated', async ({ page, outside }) => {
  const widget = await openPlayground(page);
  await run(widget);
  await expect(resultOf(widget).getByText('5', { exact: true })).toBeVisible();
  await expect(wireLine(widget, 'result of tools/call')).toBeVisible();

  await run(widget, 'done', ROUND_ROBIN);
  await expect(statusOf(widget)).toHaveText('Done. 20 of 24 calls failed.');
  await expect(resultOf(widget)).toContainText('does not hold the client’s session');
  await run(widget, 'done', 'Migrate');
  await expect(resultOf(widget).locator('ins').filter({ hasText: `app.post('/mcp'` })).toBeVisible();
  await button(widget, 'Apply and run again').click();
  await expect(statusOf(widget)).toHaveText('Done. 0 of 24 calls failed.');
  await expect(resultOf(widget)).toContainText('Before the migration, 20 of 24 calls failed.');

  await editorOf(widget).press('Enter');
  await expect(resultOf(widget)).toHaveAttribute('data-outdated', 'code');
  expect(outside).toEqual([]);
});

test('a folder runs with its files, variables and old libraries, and with no network', async ({
  page,
}, info) => {
  const widget = await openOldServer(page, info.outputPath('old'));
  await run(widget);
  await expect(resultOf(widget)).toContainText('HTTP+SSE at /api/stream');
  await expect(
    widget.getByText(/Express 4, zod 3\. Stand-ins, which fail when used: weather\.$/),
  ).toBeVisible();
  await expect(await call(widget, 'greet', '{"name": "Ada"}')).toContainText('Hei Ada Oslo ^3.22.0');
  await expect(await call(widget, 'today')).toContainText(`'weather' is a stand-in here`);
  await expect(await call(widget, 'fetch')).toContainText('This sandbox has no network');

  const [saved] = await Promise.all([page.waitForEvent('download'), button(widget, 'Download').click()]);
  const zipped = unzipSync(await readFile(await saved.path()));
  expect(strFromU8(zipped['old/src/server.ts'])).toBe(OLD_SERVER['src/server.ts']);
  expect(strFromU8(zipped['old/.env'])).toMatch(/^CITY=Oslo[^]*KEY=typed-secret/);
});

test('a paste is saved, a crash leads to its line, and a link runs and overwrites nothing', async ({
  page,
}) => {
  const widget = await openPlayground(page);
  await paste(widget, `// first\nthrow new Error('no database');\n`);
  const link = await share(widget);
  await editorOf(widget).pressSequentially('// later');
  await page.reload();
  await expect(editorOf(widget)).toContainText('// later');
  await run(widget, 'failed');
  await expect(widget.getByRole('alert')).toContainText('no database (server.js, line 2)');
  await button(widget, 'Show the line').click();
  await expect(widget.locator('.cm-activeLine')).toContainText('no database');

  const before = await stored(page);
  await page.goto(link);
  await expect(widget.getByText('From a link')).toBeVisible();
  await expect(editorOf(widget)).not.toContainText('// later');
  await expect(widget).toHaveAttribute('data-state', 'idle');
  expect(await stored(page)).toBe(before);
  await button(widget, 'Save a copy').click();
  await expect(field(widget, 'Server').locator('[label="Your servers"] option')).toHaveCount(2);
});

test('a sandbox’s link opens its edited server in the playground', RELEASE, async ({ page }) => {
  await page.goto('/project/components/');
  const sandbox = page.getByRole('region', { name: /JSON_RESPONSE=true/ });
  await prepend(sandbox, '// Édité ✓');
  await openOptions(sandbox);
  const widget = await openPlayground(page, await share(sandbox));
  await expect(editorOf(widget)).toContainText('// Édité ✓');
  await run(widget);
  const result = await call(widget, 'github_repo_stats', '{"owner": "_sample", "repo": "lighthouse"}');
  await expect(result).toContainText('stars');
});

test(
  'WebContainer installs the package that is a stand-in elsewhere',
  RELEASE,
  async ({ page, double }, info) => {
    const widget = await openOldServer(page, info.outputPath('old'));
    await choose(widget, 'WebContainer');
    await run(widget);
    await expect(await call(widget, 'today')).toContainText('sunny');
    await expect(await call(widget, 'greet', '{"name": "Ada"}')).toContainText('Hei Ada Oslo');
    expect(
      double.container.processes.filter(({ command }) => command.startsWith('npm install')),
    ).toHaveLength(1);

    // The double's npm is offline.
    await paste(widget, `import 'not-in-any-cache';\n`);
    await run(widget, 'failed');
    await expect(widget.getByRole('alert')).toContainText('npm install failed');
  },
);

test('every sample answers, and the shared McpServer is cured', RELEASE, async ({ page }) => {
  const widget = await openPlayground(page);
  for (const [id, answer] of Object.entries({
    stdio: '5',
    'dual-era': '5',
    'streamable-http': '5',
    notes: 'Rotate the API key',
  })) {
    await field(widget, 'Server').selectOption(id);
    await run(widget);
    await expect(resultOf(widget).getByText(answer, { exact: true })).toBeVisible();
  }
  for (const action of ['Check', ROUND_ROBIN]) {
    await run(widget, 'done', action);
    await expect(resultOf(widget)).toContainText('all clients share one McpServer');
    await expect(widget).toHaveAttribute('data-verdict', 'fail');
  }
  await run(widget, 'done', 'Migrate');
  await expectAccessible(page, '.playground');
  await button(widget, 'Apply and run again').click();
  await expect(statusOf(widget)).toHaveText('Done. 0 of 24 calls failed.');
  await openOptions(widget);
  await expectAccessible(page, '.playground');
  await field(widget, 'Server').selectOption('http-sse');
  await run(widget, 'done', 'Check');
  await expect(resultOf(widget)).toContainText('only the deprecated HTTP+SSE transport');
});

test('servers on node:http and on Hono start, with their arguments', RELEASE, async ({ page }) => {
  const widget = await openPlayground(page);
  await openOptions(widget);
  const head = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { program } from 'commander';
import { v4 } from 'uuid';
const { tool } = program.option('--tool <name>').parse().opts();
async function serving(transport) {
  const server = new McpServer({ name: 'plain', version: v4() });
  server.tool(tool, () => ({ content: [] }));
  await server.connect(transport);
  return transport;
}
`;
  for (const rest of [
    `import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import http from 'http';
import url from 'url';
const open = {};
http.createServer(async (req, res) => {
  const { pathname, query } = url.parse(req.url, true);
  if (pathname !== '/events') return open[query.sessionId].handlePostMessage(req, res);
  const transport = await serving(new SSEServerTransport('/messages', res));
  open[transport.sessionId] = transport;
}).listen(3000);`,
    `import { WebStandardStreamableHTTPServerTransport as Transport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
serve(new Hono().post('/mcp', async ({ req }) => (await serving(new Transport({}))).handleRequest(req.raw)));`,
  ]) {
    await paste(widget, head + rest);
    await widget.getByLabel('Command-line arguments').fill('--tool "from_the_flag"');
    await run(widget);
    await expect(button(widget, 'from_the_flag')).toBeVisible();
  }
});

test('a folder is dropped, and then run from the keyboard', RELEASE, async ({ page, context }) => {
  await using folder = await folderOf(largeServer());
  const widget = await openPlayground(page);
  const devtools = await context.newCDPSession(page);
  const data = { items: [], files: [resolve(folder.path)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 600, data });
  await expect(field(widget, 'File').locator('option')).toHaveCount(52);

  async function tabTo(control) {
    while (!(await control.evaluate((element) => element.matches(':focus'))))
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  }
  await field(widget, 'Server').focus();
  await tabTo(button(widget, 'Run'));
  await expect(statusOf(widget)).toContainText('Pick one');
  await tabTo(button(widget, 'find_0_0'));
  await expect(widget.getByRole('textbox', { name: 'Arguments', exact: true })).toBeFocused();
  await page.keyboard.press('Control+Enter');
  await expect(statusOf(widget)).toHaveText('Done. The tool find_0_0 returned its result.');
});

test('what cannot run is refused with its cause', RELEASE, async ({ page }) => {
  const widget = await openPlayground(page);
  for (const [source, message] of [
    ['', 'server.ts is empty'],
    ['// first\nconst a = ;', /SyntaxError.*line 2/],
    [`import './tools.js';\n`, `Cannot find module './tools.js'`],
    ['// first\nprocess.exit(1);', 'It never listened'],
    ['// first\nwhile (true) {}', /endless loop.*line 2/],
    [expressServer({ stream: 'return res.sendStatus(401);' }), 'If it needs a key'],
    [expressServer({ postPath: `'/elsewhere'` }), 'opens a stream at /sse, but'],
  ]) {
    await paste(widget, source);
    await run(widget, 'failed');
    await expect(widget.getByRole('alert')).toContainText(message);
  }
  await page.goto('/playground/#share=1.abc');
  await expect(widget.getByText('This link is damaged')).toBeVisible();
});

test('a drop, a second tab, Delete and full storage lose nothing', RELEASE, async ({ page, context }) => {
  const widget = await openPlayground(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['// dropped\r\n'], 'a.js'));
    return transfer;
  });
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
  await expect(editorOf(widget)).toContainText('// dropped');

  const other = await openPlayground(await context.newPage());
  await editorOf(other).pressSequentially('there');
  await editorOf(widget).pressSequentially('here');
  await expect(widget.getByRole('alert')).toContainText('saved as a.js (copy)');
  await button(widget, 'Delete').click();
  await expect(editorOf(widget)).toContainText('there');
  await button(widget, 'Undo').click();
  await expect(editorOf(widget)).not.toContainText('there');
  expect(await stored(page)).toContain(String.raw`// dropped\\r\\n`);

  await button(widget, 'Files').click();
  await widget.getByLabel('File path').fill('lib/b.js');
  await page.keyboard.press('Enter');
  await expect(field(widget, 'File')).toHaveValue('lib/b.js');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await editorOf(widget).pressSequentially('unsaved');
  await expect(widget.getByRole('alert')).toContainText('storage is full');
  await field(widget, 'Server').selectOption('stdio');
  await field(widget, 'Server').selectOption({ label: 'a.js (copy)' });
  await field(widget, 'File').selectOption('lib/b.js');
  await expect(editorOf(widget)).toHaveText('unsaved');
});
