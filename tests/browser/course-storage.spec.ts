import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { replaceSource, solutionOf } from './exercise.ts';
import { button, editorOf, prepend, run } from './widget.ts';

const V1_FILE = 'src/course/export-v1.fixture.json';
const storageOf = (page) => page.evaluate(() => ({ ...localStorage }));
const backupOf = (page) => page.getByRole('region', { name: 'Export and import' });
const markDone = (page) => page.getByRole('link', { name: /^Next:/ }).click();

async function importFile(page, file) {
  const choosing = page.waitForEvent('filechooser');
  await button(backupOf(page), 'Import…').click();
  await (await choosing).setFiles(file);
}

async function openExercise(page) {
  await page.goto('/course/exercise-get/');
  return page.locator('.exercise');
}

test('tabs that were opened together keep each other’s progress', async ({ page, context }) => {
  const [first, second] = [await context.newPage(), await context.newPage()];
  await page.goto('/course/');
  await first.goto('/start/terminology/');
  await second.goto('/transports/stdio/');
  await markDone(first);
  await markDone(second);
  await expect(page.getByRole('region', { name: 'The full course' })).toContainText(/\b2 of \d+ steps done/);
});

for (const [name, cause] of [
  ['QuotaExceededError', 'storage is full'],
  ['SecurityError', 'blocks storage'],
]) {
  test(
    `when the browser says ${name}, the learner is told and can go on`,
    { tag: '@release' },
    async ({ page }) => {
      await page.addInitScript((name) => {
        Storage.prototype.setItem = () => {
          throw new DOMException('', name);
        };
      }, name);
      await page.goto('/start/terminology/');
      await markDone(page);
      await expect(page.getByRole('alert')).toContainText(cause);
      await markDone(page);
      await expect(page).not.toHaveURL('/start/terminology/');

      const exercise = await openExercise(page);
      await replaceSource(exercise, solutionOf('exercise-get'));
      await run(exercise, 'done', 'Check');
      await expect(exercise.getByRole('alert').filter({ hasText: 'You passed' })).toContainText(cause);
      await expect(editorOf(exercise)).toContainText('405');
    },
  );
}

test('export and import move progress, answers and drafts to another browser', async ({
  page,
  browser,
  baseURL,
}) => {
  await page.goto('/course/');
  await importFile(page, V1_FILE);
  await expect(backupOf(page)).toContainText('2 finished steps, 1 answer and 2 drafts');
  await page.goto('/transports/stdio/');
  await markDone(page);
  await page.goto('/course/summary/');
  await page.getByRole('textbox', { name: 'Name' }).fill('Zoë');
  await page.goto('/course/');
  const downloading = page.waitForEvent('download');
  await button(backupOf(page), 'Export').click();

  await using other = await browser.newPage({ baseURL });
  await other.goto('/course/');
  await importFile(other, await (await downloading).path());
  await expect(other.getByRole('region', { name: 'The full course' })).toContainText(/\b3 of \d+ steps done/);
  expect(await storageOf(other)).toEqual(await storageOf(page));

  await other.goto('/course/summary/');
  await expect(other.getByRole('textbox', { name: 'Name' })).toHaveValue('Zoë');

  // That draft was made from an earlier form of the exercise.
  const exercise = await openExercise(other);
  await expect(editorOf(exercise)).toContainText('My attempt: café ✓');
  await expect(exercise).toContainText('Your draft is kept');
});

test('a bad file changes nothing, and a draft is replaced only by choice', async ({ page }) => {
  await prepend(await openExercise(page), '// Newer work');
  await page.goto('/course/');
  const before = await storageOf(page);
  const damaged = readFileSync(V1_FILE, 'utf8').replace('"savedAt"', '"saved"');
  await importFile(page, {
    name: 'damaged.json',
    mimeType: 'application/json',
    buffer: Buffer.from(damaged),
  });
  await expect(page.getByRole('alert')).toContainText(/Entry 1 .* drafts .* Nothing was changed/);
  await importFile(page, V1_FILE);
  await expect(page.getByRole('alert')).toContainText('exercise-get/before.ts');
  expect(await storageOf(page)).toEqual(before);

  await button(backupOf(page), 'Keep this browser’s').click();
  await expect(backupOf(page)).toContainText('2 finished steps');
  expect(await storageOf(page)).toMatchObject(before);
});

test('an exercise that a file calls read is not passed', async ({ page }) => {
  await page.goto('/course/');
  const buffer = Buffer.from(readFileSync(V1_FILE, 'utf8').replace('"passed"', '"read"'));
  await importFile(page, { name: 'edited.json', mimeType: 'application/json', buffer });
  await expect(backupOf(page)).toContainText('1 finished step,');
  await page.goto('/course/summary/');
  await expect(page.getByRole('table', { name: /^Other steps: 1 of/ })).toBeVisible();
  await expect(page.getByRole('table', { name: /^Exercises: 0 of/ })).toBeVisible();
});
