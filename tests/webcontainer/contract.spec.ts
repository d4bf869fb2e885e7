// Each clause of the runtime contract, in one page with one container.
import { containerPrograms } from '../../src/build/isolation/container-programs.ts';
import { ISOLATION_HEADERS } from '../../src/build/isolation/headers.ts';
import { ASSETS } from '../../src/runtime/webcontainer/constants.ts';
import { CONTRACT } from '../contract/index.ts';
import { exposeDouble } from '../doubles/webcontainer/install.ts';
import { serveModulePage } from '../support/module-page.ts';
import { nodeForDouble, withService as test } from './fixtures.ts';

const MODULES = `
  export { CONTRACT } from './tests/contract/index.ts';
  export { webContainerRuntime } from './src/runtime/webcontainer/runtime.ts';
  export { boot } from './src/runtime/webcontainer/boot.ts';`;

const BOOT_THE_DOUBLE = `
  import { WebContainer } from '@webcontainer/api';
  import * as double from './tests/doubles/webcontainer/package.ts';
  WebContainer.boot = double.WebContainer.boot;`;

let served, page, double;

test.beforeAll(async ({ browser, service }) => {
  const node = service !== 'hosted' && nodeForDouble(service);
  served = await serveModulePage(node ? BOOT_THE_DOUBLE + MODULES : MODULES, ISOLATION_HEADERS);
  page = await browser.newPage();
  if (node) double = await exposeDouble(page, node);
  await page.route(`**${ASSETS.programs}`, async (route) =>
    route.fulfill({ json: await containerPrograms() }),
  );
  await page.goto(served.url.replace('127.0.0.1', 'localhost'));
  const version = await page.evaluate(async () => (await lab.boot()).gateway.ready);
  if (node) test.expect(version).toMatch(`v${service}.`);
  else console.log(`WebContainer has Node ${version}.`);
});

test.afterAll(async () => {
  await page?.close();
  await double?.container.teardown();
  await served?.close();
});

for (const title of Object.keys(CONTRACT))
  test(title, () => page.evaluate((title) => lab.CONTRACT[title](lab.webContainerRuntime), title));
