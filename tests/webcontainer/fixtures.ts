import { test as base, expect } from '@playwright/test';
import { findNode } from '../../src/setup/provide-node.mjs';
import { installDouble } from '../doubles/webcontainer/install.ts';
import { button } from '../browser/widget.ts';
import { findOnPath } from '../support/chromium.ts';

export const PAGE = '/project/webcontainer/';
export const SERVER = 'examples/servers/streamable-http.ts';

/** The path of this version of Node. A developer's machine may lack what the double needs. CI may not. */
export function nodeForDouble(major) {
  const node = findNode(major);
  const lacking = [
    !node && `Node ${major}, which \`node tests/support/container-nodes.ts\` installs`,
    !(process.platform === 'linux' && findOnPath('script')) && '`script` from util-linux',
  ].find(Boolean);
  if (!lacking) return node;
  base.skip(!process.env.CI, `The double needs ${lacking}.`);
  throw new Error(`The double needs ${lacking}.`);
}

export const withService = base.extend({
  /** 'hosted' for StackBlitz's, or the double's version of Node. */
  service: [22, { option: true, scope: 'worker' }],
});

export const test = withService.extend({
  double: async ({ page, service }, use) => {
    if (service === 'hosted') return use(undefined);
    const double = await installDouble(page, nodeForDouble(service));
    await use(double);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.close();
    await double.container.teardown();
  },
  /** Each address outside loopback that the page asks for. All are blocked, unless the service is the hosted one. */
  outside: [
    async ({ context, service }, use) => {
      const asked = [];
      if (service !== 'hosted')
        await context.route(
          ({ hostname }) => !/^(localhost|127\.0\.0\.1|.+\.test)$/.test(hostname),
          (route) => (asked.push(route.request().url()), route.abort()),
        );
      await use(asked);
    },
    { auto: true },
  ],
});

export const widgets = (page) => page.locator('[data-widget]');
export const runtimeSelect = (widget) => widget.getByRole('combobox', { name: 'Runtime' });
export const choose = (widget, name) =>
  runtimeSelect(widget).selectOption({ Instant: 'worker', WebContainer: 'webcontainer' }[name]);
export const press = (widget, name) => button(widget, name).click();

export async function chooseAndBoot(widget) {
  await choose(widget, 'WebContainer');
  await expect(widget.locator('.runtime-notice')).toContainText('WebContainer is ready', {
    timeout: 130_000,
  });
}

export async function open(page, url = PAGE) {
  await page.goto(url);
  return widgets(page).first();
}
