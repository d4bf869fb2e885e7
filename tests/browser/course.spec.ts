import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import settings from '../../site.config.ts';
import { replaceSource, solutionOf, typeOver } from './exercise.ts';
import { button, run } from './widget.ts';

const MAX_TAB_STOPS = 400;
const statusOf = (widget) => widget.locator('.frame-status');
const footerOf = (page) => page.getByRole('navigation', { name: 'Course' });

async function pressOn(control, key = 'Enter') {
  const { keyboard } = control.page();
  const handle = await control.elementHandle();
  for (let stops = 0; !(await handle.evaluate((element) => element === document.activeElement)); stops++) {
    expect(stops, 'Tab reaches the control').toBeLessThan(MAX_TAB_STOPS);
    await keyboard.press('Tab');
  }
  await keyboard.press(key);
}

test(
  'the whole course can be done by keyboard, and its summary printed',
  { tag: '@release' },
  async ({ page }) => {
    test.setTimeout(600_000);
    const skipToContent = () => pressOn(page.getByRole('link', { name: 'Skip to content' }));
    await page.goto('/course/');
    await skipToContent();
    await pressOn(
      page.getByRole('region', { name: 'The full course' }).getByRole('link', { name: 'Start', exact: true }),
    );

    for (const id of settings.course.full) {
      await page.waitForURL(`/${id}/`);
      await skipToContent();
      for (const exercise of await page.locator('.exercise').all()) {
        await pressOn(button(exercise, 'Edit'));
        await typeOver(exercise, solutionOf(id.replace('course/', '')));
        await page.keyboard.press('ControlOrMeta+Enter');
        await expect(statusOf(exercise), id).toContainText('Passed', { timeout: 90_000 });
      }
      for (const prediction of await page.locator('.predict').all()) {
        await pressOn(prediction.getByRole('radio').first(), 'Space');
        await pressOn(button(prediction, 'Run'));
        await expect(statusOf(prediction)).toContainText('you predicted', { timeout: 90_000 });
      }
      await pressOn(footerOf(page).getByRole('link', { name: /^Next:/ }));
    }

    await page.waitForURL('/course/summary/');
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByText('This summary is self-reported.')).toBeVisible();
    await expect(page.getByRole('table', { name: /^Exercises: (\d+) of \1 passed/ })).toBeVisible();
    await expect(page.locator('[data-step="course/exercise-get"]')).toContainText('Allow');
    await expect(page.getByRole('row', { name: /^Predict: sticky routing/ })).toContainText(
      'Right predictions: 1 of 3',
    );
    await expect(page.getByText('The full course is complete')).toBeVisible();
  },
);

test(
  'the short version keeps its learner, says when it is complete, and counts towards the full course',
  { tag: '@release' },
  async ({ page }) => {
    const { short, full } = settings.course;
    const pathOf = (name) => page.getByRole('region', { name });
    await page.goto('/course/');
    await pathOf('The short version').getByRole('link', { name: 'Start', exact: true }).click();
    for (const [index, id] of short.entries()) {
      await page.waitForURL(`/${id}/`);
      const place = `The short version, step ${index + 1} of ${short.length}`;
      await expect(page.getByText(place).first()).toBeInViewport();
      await page.getByRole('link', { name: /^Next/ }).click();
    }
    // Walking past the exercise does not pass it.
    await expect(page.getByText(`is not complete yet: ${short.length - 1} of ${short.length}`)).toBeVisible();
    await page.goBack();
    const exercise = page.locator('.exercise');
    await replaceSource(exercise, solutionOf(short.at(-1).replace('course/', '')));
    await run(exercise, 'done', 'Check');
    await page.getByRole('link', { name: /^Next/ }).click();
    await expect(page.getByText('The short version is complete')).toBeVisible();
    await expect(page.getByRole('row', { name: /Not yet/ })).toHaveCount(0);

    await page.goto('/transports/stdio/');
    await expect(footerOf(page).getByRole('link')).toHaveText('Back to the short version');
    await page.goto('/course/');
    await expect(pathOf('The short version').getByText('Complete')).toBeVisible();
    await expect(pathOf('The full course')).toContainText(`${short.length} of ${full.length} steps`);
    await pathOf('The full course').getByRole('link', { name: 'Continue' }).click();
    await page.waitForURL(`/${full.find((id) => !short.includes(id))}/`);
    await expect(page.getByText('The full course, step').first()).toBeVisible();
  },
);

test('a lesson shows its aim and its recap', async ({ page }) => {
  await page.goto('/scaling/state/');
  await expect(page.getByText('Keep state between tool calls when any instance')).toBeInViewport();
  await expect(page.locator('.course-recap code')).toHaveText('requestState');
  await expect(page.getByText('It takes the place of a session.')).toBeVisible();
});

test('a prediction is settled by the run, and is remembered', async ({ page }) => {
  await page.goto('/course/predict-round-robin/');
  const prediction = page.getByRole('region', { name: 'One client, connected' });
  await button(prediction, 'Run').click();
  await expect(statusOf(prediction)).toHaveText('Choose your prediction first.');
  await prediction.getByRole('radio', { name: '4 of 6' }).check();
  await run(prediction);
  await expect(statusOf(prediction)).toHaveText('4 of 6 failed, as you predicted.');
  const colour = () => statusOf(prediction).evaluate((status) => getComputedStyle(status).color);
  const rightColour = await colour();

  await prediction.getByRole('radio', { name: 'None' }).check();
  await expect(prediction.getByRole('list', { name: 'Calls' })).toBeHidden();
  await expect(statusOf(prediction)).toHaveText('Choose an answer, then press Run.');
  await run(prediction);
  await expect(statusOf(prediction)).toHaveText(/but you predicted 0. .* first answer, 4/);
  expect(await colour()).not.toBe(rightColour);
  await expect(page.getByText('Only the instance that started a session')).toBeHidden();

  await page.reload();
  await expect(statusOf(prediction)).toHaveText('Earlier, 4 of 6 failed, as you predicted.');

  // With a server that refuses every call, the same question has another answer.
  const path = 'examples/servers/http-sse.ts';
  const source = readFileSync(path, 'utf8').replace(
    'if (!transport)',
    "if (!transport || req.body.method === 'tools/call')",
  );
  const draft = JSON.stringify({ version: 1, scope: 'predict', path, source, savedAt: '' });
  await page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [`mcp-lab:draft:predict|${path}`, draft],
  );
  await page.reload();
  await run(prediction);
  await expect(statusOf(prediction)).toHaveText('6 of 6 failed, but you predicted 4.');

  await page.goto('/course/summary/');
  await expect(page.getByRole('row', { name: /^Predict: three/ })).toContainText(
    '1 of 3, with 2 not answered',
  );
});

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test('an exercise and a prediction show recorded runs', async ({ page }) => {
    await page.goto('/course/exercise-get/');
    const exercise = page.getByRole('region', { name: 'Return 405 for GET /mcp' });
    await expect(exercise.getByText('Recorded', { exact: true })).toBeVisible();
    await expect(exercise.getByRole('group', { name: /^Source of/ })).toContainText('dashboard');

    await page.goto('/course/predict-sticky/');
    const prediction = page.getByRole('region', { name: 'A restart' });
    await prediction.locator('.predict-recorded summary').click();
    await expect(prediction.locator('li.failed:visible')).toHaveCount(3);
  });
});
