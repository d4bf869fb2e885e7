// A team's own build: renamed, under a sub-path, on a plain-http host that sets no headers.
// It follows /project/extending/ to the letter: that page's code blocks are the files that it adds.
import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import express from 'express';
import { serveOnLoopback } from '../support/module-page.ts';
import { runCommand } from '../support/run-command.ts';
import { BUILD_LIMIT_MS, fixtureSite } from '../support/site-copy.ts';
import { replaceSource } from '../browser/exercise.ts';
import { prepend, run } from '../browser/widget.ts';

const RECIPE = readFileSync('src/content/docs/project/extending.mdx', 'utf8');
const FILES = Object.fromEntries(
  [...RECIPE.matchAll(/^```\w+ title="(.+)"\n([^]*?)^```/gm)].map(([, path, text]) => [path, text]),
);
const PREDICTION = /^```mdx\n([^]*?)^```/m.exec(RECIPE)[1];
const PAGE = 'src/content/docs/start/our-gateway.mdx';
const caseFile = (name) => `examples/cases/exercise-request-id/${name}.ts`;

let copy, host, site;
const missing = [];

test.beforeAll(async () => {
  test.setTimeout(BUILD_LIMIT_MS);
  copy = fixtureSite([
    'transports/stdio',
    'transports/2026-07-28',
    'scaling/state',
    'course',
    'troubleshoot',
    'troubleshoot/body-consumed',
  ]);
  for (const [path, text] of Object.entries(FILES)) copy.write(path, text);
  copy.write(PAGE, `${FILES[PAGE]}\n${PREDICTION}`);
  copy.write(
    'src/assets/team.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><circle cx="16" cy="16" r="16"/></svg>',
  );
  copy.edit('site.config.ts', (settings) =>
    settings
      .replace('full: [', "full: ['start/our-gateway',")
      .replace(/title: .*/, "title: 'Platform Handbook',")
      .replace(/logo: .*/, "logo: './src/assets/team.svg',")
      .replace(/url: .*/, "url: 'http://intranet.test',")
      .replace(/base: .*/, "base: '/teams/mcp',"),
  );
  const { code, stdout, stderr } = await copy.build();
  expect(code, stdout + stderr).toBe(0);
  host = await serveOnLoopback(
    express()
      .use('/teams/mcp', express.static(copy.dist))
      .use((request, response) => missing.push(request.url) && response.sendStatus(404)),
  );
  site = `${host.url.replace('127.0.0.1', 'intranet.test')}/teams/mcp`;
});

test.afterEach(() => expect(missing).toEqual([]));
test.afterAll(async () => {
  await host?.close();
  copy.remove();
});

const firstWidget = (page) => page.locator('[data-state]').first();

test("it carries the team's name, logo and address", async ({ page }) => {
  await page.goto(`${site}/`);
  await expect(page).toHaveTitle('Platform Handbook');
  await page.goto(`${site}/start/our-gateway/`);
  expect(await page.evaluate(() => isSecureContext || crossOriginIsolated)).toBe(false);
  await expect(page.getByRole('link', { name: 'Platform Handbook' }).locator('img')).toHaveAttribute(
    'src',
    /^\/teams\/mcp\/.*team/,
  );
  await expect(page.locator('link[rel="canonical"]')).toHaveAttribute(
    'href',
    'http://intranet.test/teams/mcp/start/our-gateway/',
  );
  expect(
    await page.evaluate((url) => fetch(url).then((response) => response.text()), `${site}/llms.txt`),
  ).toContain('(http://intranet.test/teams/mcp/start/our-gateway/)');
});

for (const transport of ['stdio', '2026-07-28']) {
  test(`the ${transport} sandbox runs an edit`, async ({ page }) => {
    await page.goto(`${site}/transports/${transport}/`);
    await prepend(firstWidget(page), 'console.error("on the " + "intranet");');
    await run(firstWidget(page));
    await expect(firstWidget(page).getByText('on the intranet').first()).toBeAttached();
  });
}

test('the demo plays', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${site}/`);
  await run(firstWidget(page), 'done', 'Play');
  await expect(firstWidget(page).locator('.rr-tally:visible')).toHaveText('6 of 9 calls failed');
});

test('signed state works without Web Crypto', async ({ page }) => {
  await page.goto(`${site}/scaling/state/`);
  const widget = page.locator('[data-slug="signed-state"]');
  await run(widget);
  await expect(widget.getByRole('group', { name: 'After' }).locator('.case-verdict')).toHaveText('Passes');
});

test('search and the error lookup lead to pages under the sub-path', async ({ page }) => {
  await page.goto(`${site}/troubleshoot/`);
  await page.getByRole('main').getByRole('textbox').fill('InternalServerError: stream is not readable');
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('textbox', { name: 'Search' }).fill('stream is not readable');
  await expect(
    page.getByRole('dialog').locator('a[href^="/teams/mcp/troubleshoot/body-consumed/"]').first(),
  ).toBeVisible();
  await expect(page.locator('a[href^="/"]:not([href^="/teams/mcp/"])')).toHaveCount(0);
});

test('a learner passes the exercise that the team added', async ({ page }) => {
  await page.goto(`${site}/course/`);
  const steps = page.getByRole('region', { name: 'The full course' }).getByRole('listitem');
  await expect(steps.first()).toContainText('Our gateway');
  await expect(steps.last()).toContainText(/Return the request id.*3 min/s);

  await steps.first().getByRole('link').click();
  const prediction = page.getByRole('region', { name: 'Two instances' });
  await prediction.getByRole('radio', { name: '3 of 6' }).check();
  await run(prediction);
  await expect(prediction).toContainText('3 of 6 failed, as you predicted.');

  await page.goto(`${site}/course/exercise-request-id/`);
  const exercise = page.getByRole('region', { name: 'Return the request id' });
  await run(exercise, 'done', 'Check');
  await expect(exercise).toContainText('Not yet: 1 of 2');
  await replaceSource(exercise, FILES[caseFile('after')]);
  await run(exercise, 'done', 'Check');
  await expect(exercise).toContainText('Passed: 2 of 2');
});

test('a mistake stops the build with a hint, and leaves the site that is being served', async ({ page }) => {
  test.setTimeout(BUILD_LIMIT_MS);
  // A build takes long, so all but the last mistake are put to the function that the page calls.
  async function complaintAbout(id) {
    const script = `const { recordExercise } = await import('./src/components/course/exercise/record.ts');
      await recordExercise('${id}').catch(({ message, hint }) => console.log(message, hint));`;
    return (await runCommand(process.execPath, ['--input-type=module', '-e', script], { cwd: copy.folder }))
      .stdout;
  }
  expect(await complaintAbout('start/our-gateway')).toContain('course/exercise-<name>.mdx');
  expect(await complaintAbout('course/exercise-requestid')).toContain('exercise-requestid/before.ts');

  for (const [name, text, complaint] of [
    ['before', FILES[caseFile('after')], 'before.ts passed its check, but must fail it'],
    ['after', FILES[caseFile('before')], 'after.ts fails "A response carries the id of its request"'],
    ['after', 'const app = ;', 'after.ts, line 1'],
    [
      'after',
      `import 'node:zlib'; process.memoryUsage(); ${FILES[caseFile('after')]}`,
      'cannot run in a page, which lacks process.memoryUsage (in examples/cases/exercise-request-id/after.ts), node:zlib',
    ],
    [
      'check',
      FILES[caseFile('check')].replace('export default', 'export const check ='),
      'has no default export',
    ],
  ]) {
    copy.write(caseFile(name), text);
    expect(await complaintAbout('course/exercise-request-id')).toContain(complaint);
    copy.write(caseFile(name), FILES[caseFile(name)]);
  }

  rmSync(`${copy.folder}/${caseFile('after')}`);
  const { code, stdout, stderr } = await copy.build();
  expect(code).toBe(1);
  expect(stdout + stderr).toContain(`lacks ${caseFile('after')}`);
  expect(stdout + stderr).toContain('after.ts (the solution)');

  await page.goto(`${site}/transports/stdio/`);
  await run(firstWidget(page));
});
