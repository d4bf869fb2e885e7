// `astro dev` on a small site, which is far cheaper than a build for each setting.
import { expect, test } from 'vitest';
import { ASSETS } from '../../src/runtime/webcontainer/constants.ts';
import { fixtureSite } from '../support/site-copy.ts';
import { spawnServer } from '../support/spawn-server.ts';
import { ISOLATION_HEADERS } from '../../src/build/isolation/headers.ts';

const LIMIT_MS = 240_000;
const START = `
  const { dev } = await import('astro');
  const { address } = await dev({ logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  console.log('http://127.0.0.1:' + address.port + '/lab');`;

async function devServer(setting) {
  await using stack = new AsyncDisposableStack();
  const copy = stack.use(fixtureSite(['transports/stdio']));
  copy.edit('site.config.ts', (settings) =>
    settings.replace(/webcontainer: .*/, `webcontainer: '${setting}',`).replace(/base: .*/, "base: '/lab/',"),
  );
  const env = {
    ASTRO_TELEMETRY_DISABLED: '1',
    VITEST: undefined,
    BASE_URL: undefined,
    NODE_ENV: 'development',
  };
  const { url } = stack.use(
    await spawnServer(['--input-type=module', '--eval', START], { cwd: copy.folder, env }),
  );
  return Object.assign(stack.move(), { get: (path, init) => fetch(url + path, init) });
}

test(
  'with `default` it is selected, and the dev server isolates every response',
  { timeout: LIMIT_MS },
  async () => {
    await using site = await devServer('default');
    const page = await site.get('/transports/stdio/');
    expect(await page.text()).toMatch(/<option value="webcontainer" selected/);

    const script = await site.get('/src/sections.ts');
    const headers = { 'if-none-match': script.headers.get('etag') };
    const unchanged = await site.get('/src/sections.ts', { headers, cache: 'no-cache' });
    const assets = await Promise.all(Object.values(ASSETS).map((path) => site.get(path)));
    expect([unchanged, ...assets].map(({ status }) => status)).toEqual([304, ...assets.map(() => 200)]);
    for (const response of [page, unchanged, ...assets])
      for (const [name, value] of Object.entries(ISOLATION_HEADERS))
        expect(response.headers.get(name)).toBe(value);
  },
);

test('with `off` a sandbox has Download, and no select or terminal', { timeout: LIMIT_MS }, async () => {
  await using site = await devServer('off');
  const page = await (await site.get('/transports/stdio/')).text();
  expect(page).toContain('data-action="download"');
  expect(page).not.toMatch(/<select[^>]*data-runtime-select|data-action="terminal"|dataset\.runtime/);
});
