import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { BINDING } from '../doubles/webcontainer/remote.ts';
import { choose, open, press, SERVER, test } from '../webcontainer/fixtures.ts';
import { run } from '../browser/widget.ts';

const built = (pattern) => globSync(`dist/${pattern}`).map((file) => [file, readFileSync(file, 'utf8')]);

test('every widget of the site has the select, the notice, the terminal and Download', () => {
  const frames = built('**/*.html').flatMap(([file, html]) =>
    html
      .split(/(?=<section[^>]* data-widget=)/)
      .slice(1)
      .map((frame) => [file, frame]),
  );
  expect(frames.length).toBeGreaterThan(40);
  const parts = [
    'data-runtime-select',
    'data-runtime-notice',
    'data-action="terminal"',
    'data-action="download"',
  ];
  const lacking = frames.filter(([, frame]) => !parts.every((part) => frame.includes(part)));
  expect(lacking.map(([file]) => file)).toEqual([]);
});

test('the test double is no part of the site', () => {
  const scripts = built('**/*.{js,json,html}');
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter(([, text]) => text.includes(BINDING)).map(([file]) => file)).toEqual([]);
});

test('the round-robin demo runs three real processes, which the terminal cannot break', async ({
  page,
  double,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const demo = await open(page, '/');
  await choose(demo, 'WebContainer');
  await press(demo, 'Terminal');
  await expect(demo.getByText('This demo has no editor')).toBeVisible();
  await expect(demo.getByRole('textbox', { name: 'Terminal input' })).toBeFocused();
  writeFileSync(`${double.container.workdir}/mcp-transport-lab/${SERVER}`, 'throw new Error();');

  const tally = demo.locator('.rr-tally:visible');
  await run(demo, 'done', 'Play');
  await expect(tally).toHaveText('6 of 9 calls failed');
  await demo.getByRole('radio', { name: 'Stateless' }).check();
  await press(demo, 'Play');
  await expect(demo.getByText('Live', { exact: true }).filter({ visible: true }).first()).toBeVisible();
  await expect(tally).toHaveText('0 of 9 calls failed', { timeout: 60_000 });
  expect(globSync(`${double.container.workdir}/.lab/libraries/*`)).not.toEqual([]);
});

for (const [name, url] of [
  ['a case', '/migrate/cheat-sheet/'],
  ['the lab', '/scaling/lab/'],
]) {
  test(`${name} runs in the container`, async ({ page, double }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const widget = await open(page, url);
    await choose(widget, 'WebContainer');
    await widget.locator('[data-action="run"]').first().click();
    await expect(widget).toHaveAttribute('data-state', 'done', { timeout: 60_000 });
    expect(globSync(`${double.container.workdir}/.lab/libraries/*`)).not.toEqual([]);
  });
}
