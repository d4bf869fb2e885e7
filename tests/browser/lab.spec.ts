import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { LAB_SERVERS } from '../../src/engine/lab/setup.ts';
import { button, run } from './widget.ts';

async function openLab(page, query = '') {
  await page.goto(`/scaling/lab/${query}`);
  const lab = page.getByRole('region', { name: 'Scaling lab' });
  const knobs = (side) => lab.getByRole('group', { name: `Set-up ${side}`, exact: true });
  const results = (side) => lab.getByRole('group', { name: `Results of set-up ${side}` });
  const openSettings = () => lab.getByText('All settings').click();
  return { lab, knobs, results, openSettings };
}

const measures = (posts, runs) => new RegExp(`once connected ${posts} failed.*then call ${runs} failed`);

test('the knobs change the address, the results and the command', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { lab, knobs, results, openSettings } = await openLab(page);
  await expect(results(1)).toContainText(measures('15 of 60', '60 of 60'));

  await openSettings();
  await knobs(1).getByLabel('Policy').selectOption('cookie');
  await knobs(1).getByLabel('Cookie jar').selectOption('jar');
  await expect(page).toHaveURL(/left\.policy=cookie.*&left\.cookies=jar/);
  await expect(results(1)).toContainText('Not run');
  await expect(results(2)).toContainText('Recorded');

  await run(lab);
  await expect(results(1)).toContainText(measures('0 of 60', '0 of 60'));
  await expect(results(1)).toContainText(
    'npm run demo:lb:sessions -- --policy cookie --event scale-out --cookies jar --instances 1 --calls 60',
  );
  await results(1).getByText('on the wire').click();
  await expect(results(1).getByRole('list', { name: 'Traffic' })).toContainText('initialize');

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.reload();
  await expect(lab.getByLabel('Policy').first()).toHaveValue('cookie');
});

test('a scenario sets everything, and Copy link carries it', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { lab, knobs, results } = await openLab(page);
  await expect(knobs(1)).toBeHidden();
  await lab.getByRole('radio', { name: 'We deployed' }).check();
  await expect(results(1)).toContainText(/Recorded.*Roll a deploy.*none of the old sessions/);
  await button(lab, 'Copy link').click();
  await expect(lab).toContainText('Link copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto('/scaling/lab/');
  await page.goto(link);
  await expect(lab.getByRole('radio', { name: 'We deployed' })).toBeChecked();
});

test('Client address shows what scaling out does, with no other setting changed', async ({ page }) => {
  const { lab, knobs, results, openSettings } = await openLab(page);
  await openSettings();
  await knobs(1).getByLabel('Policy').selectOption('client-address');
  await expect(lab.getByRole('radio', { checked: true })).toHaveCount(0);
  await expect(results(1)).toContainText('Press Run to see what happens');
  await run(lab);
  await expect(results(1)).toContainText(measures('30 of 60', '0 of 60'));
  await expect(results(1)).toContainText('moved connected clients away');
});

test('after Back, the form and the results follow the address', async ({ page }) => {
  const { knobs, results, openSettings } = await openLab(page);
  const policy = knobs(1).getByLabel('Policy');
  await openSettings();
  await policy.selectOption('random');
  await expect(page).toHaveURL(/left\.policy=random/);
  await page.getByRole('navigation', { name: 'On this page' }).getByRole('link').first().click();
  await policy.selectOption('cookie');
  await expect(page).toHaveURL(/left\.policy=cookie/);
  await page.goBack();
  await expect(policy).toHaveValue('random');

  await page.goto('/scaling/restarts/');
  await page.goBack();
  await expect(page).toHaveURL(/left\.policy=random/);
  await expect(results(1)).toContainText('Random');
  await expect(policy).toHaveValue('random');
});

for (const [left, right, leftFails] of [
  ['server=sessions&policy=learned&event=restart', 'server=modern&event=deploy', ['6 of 12', '0 of 12']],
  ['server=stateless-json&event=cut-idle', 'server=stateless&event=cut-idle', ['12 of 12', '12 of 12']],
  ['server=bare-sse&event=buffer&instances=1', 'event=buffer&instances=1', ['12 of 12', '12 of 12']],
]) {
  test(`a link runs ${left} beside ${right}`, { tag: '@release' }, async ({ page }) => {
    const prefixed = (side, query) => query.replace(/^|(?<=&)/g, `${side}.`);
    const { lab, results } = await openLab(page, `?${prefixed('left', left)}&${prefixed('right', right)}`);
    await run(lab);
    await expect(results(1)).toContainText(measures(...leftFails));
    await expect(results(2)).toContainText(measures('0 of 12', '0 of 12'));
  });
}

test('a wrong address or knob is named', async ({ page }) => {
  const { lab, knobs, results, openSettings } = await openLab(page, '?left.policy=<b>sticky</b>');
  await expect(lab.getByRole('alert')).toContainText('not "<b>sticky</b>"');
  await openSettings();
  await knobs(2).getByLabel('Instances').fill('7');
  await expect(results(2)).toBeHidden();
  await knobs(2).getByLabel('Instances').press('Enter');
  await expect(lab.getByRole('alert')).toContainText(
    'Set-up 2: instances must be a whole number from 1 to 6',
  );
});

test('an edited server runs beside its original', async ({ page }) => {
  const { lab, knobs, results } = await openLab(page, '?left.server=sessions&right.server=sessions');
  await lab.getByText('Edit a server').click();
  await button(lab, 'Edit').click();
  await lab.getByRole('textbox').fill(readFileSync(LAB_SERVERS.stateless.entry, 'utf8'));
  await knobs(1).getByLabel('Use my edits').uncheck();
  await run(lab);
  await expect(results(1)).toContainText(measures('8 of 12', '12 of 12'));
  await expect(results(2)).toContainText('sessions, edited');
  await expect(results(2)).toContainText(measures('0 of 12', '0 of 12'));

  await lab.getByRole('textbox').press('Enter');
  await expect(results(2)).toContainText('Not run');
  await expect(results(1)).toContainText('Live');
  await knobs(1).getByLabel('Use my edits').check();
  await expect(results(1)).toContainText('Not run');
});

test(
  'amid 10,000 calls the page answers, and Stop leaves no server behind',
  { tag: '@release' },
  async ({ page }) => {
    const { lab, results } = await openLab(page, '?left.server=stateless&left.calls=10000&left.clients=10');
    await button(lab, 'Run').click();
    await expect(results(1)).toContainText(/once connected 0 of \d,\d{3} failed/, { timeout: 90_000 });
    await button(lab, 'Stop').click();
    await expect(results(1)).toContainText('Stopped');
    await expect(results(2)).toBeHidden();
    // The runtime keeps one spare.
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1);
  },
);

test('a preset runs in its page, and opens in the lab', { tag: '@release' }, async ({ page }) => {
  await page.goto('/scaling/sticky-routing/');
  const preset = page.getByRole('region', { name: 'A hash of the id' });
  await button(preset, 'Run').click();
  await expect(preset.getByRole('status')).toHaveText('Finished. Calls failed only in the first set-up.');
  await expect(preset.locator('.lab-side').last()).toContainText(/Live.*\b0 of 60 failed.*\b0 of 60 failed/);
  await preset.getByRole('link', { name: 'Change this in the lab' }).click();
  await expect(page.getByLabel('Policy').first()).toHaveValue('session-hash');
});
