import { expect } from '@playwright/test';
import { PARTIAL_MODULES, WHOLE_MODULES } from '../../src/runtime/worker/node-support.ts';
import { MAIN } from '../contract/clause.ts';
import { CONTRACT } from '../contract/index.ts';
import { serveModulePage } from '../support/module-page.ts';
import { RUNTIME_MODULE, test } from './worker-page.ts';

const runToEnd = (page, source) => page.evaluate((source) => lab.runToEnd(source), source);

const callTool = (page, files?) =>
  page.evaluate(
    async (files) =>
      (await lab.run(lab.callScenario({ server: 'streamable-http' }), { files })).stats.fullName,
    files,
  );

test(
  'the worker runtime keeps the contract outside a secure context',
  { tag: '@release' },
  async ({ page }) => {
    for (const title of Object.keys(CONTRACT)) {
      await test.step(title, async () => {
        const breach = await page.evaluate(
          async (title) => lab.CONTRACT[title](await lab.loadRuntime('worker')).catch(String),
          title,
        );
        expect.soft(breach).toBeUndefined();
      });
    }
  },
);

test('mistakes that the transpiler lets through have their line', async ({ page }) => {
  for (const [source, message] of [
    ['const a = 1;\nconst a = 2;', /^SyntaxError: Identifier 'a' has already been declared$/],
    ['\nconst pattern = /(/;', /^SyntaxError: Invalid regular expression/],
    ['function f() {\n  await 1; }', /^SyntaxError: .*await/],
    ['\uFEFFconst a = 1;\r\nmissing(a);\r\n', /^ReferenceError: missing is not defined$/],
    ['\nconst f = () => f(); f();', /^RangeError: Maximum call stack/],
  ]) {
    const { failure } = await runToEnd(page, source);
    expect(failure).toEqual({ message: expect.stringMatching(message), file: MAIN, line: 2 });
  }
});

test("a crash's stack names the program's line, and nothing of the sandbox", async ({ page }) => {
  const { stderr } = await runToEnd(page, '\nmissing();');
  expect(stderr).toContain(`${MAIN}:2`);
  expect(stderr).not.toContain('blob:');
});

test('an import that is not there says what is', async ({ page }) => {
  for (const [statement, message] of [
    [`import 'redis';`, /'redis'.*You can import .*express.*@modelcontextprotocol\/sdk.*node:crypto/],
    [`import 'node:zlib';`, /'node:zlib'.*a limit of the sandbox.*You can import/],
    [
      `import { readFileSync } from 'node:fs'; readFileSync('a');`,
      /no fs\.readFileSync.*a limit of the sandbox/,
    ],
    [`import * as util from 'util'; util.parseArgs();`, /no util\.parseArgs.*a limit of the sandbox/],
    [`process.send?.('unheard'); process.memoryUsage();`, /no process\.memoryUsage.*a limit/],
    [`crypto.subtle.encrypt();`, /no crypto\.subtle\.encrypt.*a limit/],
    [`import '@modelcontextprotocol/sdk/server/mcp';`, /You can import .*sdk\/server\/mcp\.js/],
    [`import '../tool/sdk1';`, /A relative import ends in \.ts/],
    [
      `import { createServr } from '../tool/sdk1.ts'; console.log(createServr);`,
      /no export named 'createServr'/,
    ],
  ]) {
    const { failure } = await runToEnd(page, `\n${statement}`);
    expect(failure).toEqual({ message: expect.stringMatching(message), file: MAIN, line: 2 });
  }
});

test('the list of what there is of Node is true', async ({ page }) => {
  const { stdout } = await runToEnd(
    page,
    `for (const name of ${JSON.stringify(WHOLE_MODULES)}) await import('node:' + name);
    for (const [name, members] of Object.entries(${JSON.stringify(PARTIAL_MODULES)}))
      for (const member of members.split(/\\s+/))
        if (!member.split('.').reduce((owner, key) => owner?.[key], (await import('node:' + name)).default))
          console.log(name, member);
    console.log('checked');`,
  );
  expect(stdout).toBe('checked\n');
});

test('an endless loop is stopped, with its line, and the page goes on', async ({ page }) => {
  const { atStart, ofPromises, inHandler } = await page.evaluate(async () => {
    const [atStart, ofPromises, inHandler] = await Promise.all([
      lab.runToEnd(`console.log('before');\nwhile (true) {}`),
      lab.runToEnd(`\nfor (;;) await null;`),
      lab.run(async (bench) => {
        const server = await lab.serve(bench, `app.get('/', () => { do {} while (true); });`);
        await lab.rejectionOf(server.fetch(lab.ORIGIN));
        return server.exited;
      }),
    ]);
    return { atStart, ofPromises, inHandler };
  });
  for (const { failure } of [atStart, ofPromises, inHandler])
    expect(failure).toEqual({ message: expect.stringContaining('endless loop'), file: MAIN, line: 2 });
  expect(atStart.stdout).toBe('before\n');
  expect(await callTool(page)).toBe('_sample/lighthouse');
});

test('a flood of output is stopped, with its line, before much of it reaches the page', async ({ page }) => {
  for (const text of [`'line'`, `'x'.repeat(100_000)`]) {
    const { failure, stdout } = await runToEnd(page, `\nwhile (true) console.log(${text});`);
    expect(failure).toEqual({ message: expect.stringContaining('flooding its output'), file: MAIN, line: 2 });
    expect(stdout.length).toBeLessThan(100_000);
  }
  const chatty = await runToEnd(page, `for (let line = 1; line <= 5000; line++) console.log(line);`);
  expect(chatty).toMatchObject({ code: 0, stdout: expect.stringMatching(/^1\n.*\n5000\n$/s) });
});

test('a flood into a response is stopped', async ({ page }) => {
  const { failure } = await page.evaluate(() =>
    lab.run(async (bench) => {
      const server = await lab.serve(
        bench,
        `app.get('/', (_req, res) => { for (;;) res.write('x'.repeat(9999)); });`,
      );
      await server.fetch(lab.ORIGIN);
      return server.exited;
    }),
  );
  expect(failure).toEqual({ message: expect.stringContaining('flooding a response'), file: MAIN, line: 2 });
});

test('what was written before a connection broke can still be read', async ({ page }) => {
  const reads = await page.evaluate(() =>
    lab.run(async (bench) => {
      const server = await lab.serve(
        bench,
        `app.get('/', (_req, res) => res.write('partial', () => res.destroy()));`,
      );
      const read = lab.textReader(await server.fetch(lab.ORIGIN));
      return [await read(), await lab.rejectionOf(read())];
    }),
  );
  expect(reads).toEqual(['partial', 'aborted']);
});

test('only edited code downloads the compiler', async ({ page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await callTool(page, { 'examples/servers/stdio.ts': 'an edit to a file that this server does not import' });
  expect(requested.join()).not.toContain('compiler');
  await runToEnd(page, '');
  expect(requested.join()).toContain('compiler');
});

test('an edited server has the libraries that the published one leaves out', async ({ page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await callTool(page);
  expect(requested.join()).not.toMatch(/ajv|express-parts/);

  // The spare worker has by now evaluated Express and the SDK without them.
  const source = `
    import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
    import { fromJsonSchema } from '@modelcontextprotocol/server';
    import express from 'express';
    const { issues } = fromJsonSchema({ type: 'number' })['~standard'].validate('x');
    const isEmail = new AjvJsonSchemaValidator().getValidator({ type: 'string', format: 'email' });
    const app = express().set('query parser', 'extended').set('trust proxy', 'loopback');
    app.use('/files', express.static('public'));
    app.get('/', (req, res) =>
      res.cookie('a', 'b').attachment('c.json').json([req.query, req.ip, req.accepts('html', 'json'), isEmail('x').valid, issues.length]),
    );
    app.listen(80);`;
  const answer = await page.evaluate(
    (source) =>
      lab.run(async (bench) => {
        const server = await lab.start(bench, source);
        await server.listening;
        const headers = { accept: 'application/json', 'x-forwarded-for': '192.0.2.1' };
        const response = await bench.fetchTo(server)(`${lab.ORIGIN}/?a[b]=c`, { headers });
        return { ...Object.fromEntries(response.headers), body: await response.json() };
      }),
    source,
  );
  expect(answer).toMatchObject({
    'set-cookie': 'a=b; Path=/',
    'content-disposition': expect.stringContaining('c.json'),
    body: [{ a: { b: 'c' } }, '192.0.2.1', 'json', false, 1],
  });
});

for (const file of ['kernel', 'express', 'examples-servers', 'compiler']) {
  test(`a failed download of ${file} can be retried`, async ({ page }) => {
    const source = `import { createApp } from '../servers/lib/app.ts'; console.log(typeof createApp());`;
    await page.route(`**/${file}.*`, (route) => route.abort(), { times: 1 });
    await expect(runToEnd(page, source)).rejects.toThrow(new RegExp(`Could not download ${file}.*run again`));
    expect(await runToEnd(page, source)).toMatchObject({ code: 0, stdout: 'function\n' });
  });
}

test("a site's policy that forbids workers is reported at once", async ({ page }) => {
  const served = await serveModulePage(RUNTIME_MODULE, { 'content-security-policy': "worker-src 'none'" });
  try {
    await page.goto(served.url);
    await expect(callTool(page)).rejects.toThrow('the browser refused to start a worker');
  } finally {
    await served.close();
  }
});

test('after a prefetch, a run downloads nothing and finds its worker waiting', async ({ page }) => {
  await page.evaluate(() => lab.prefetch('examples/servers/streamable-http.ts'));
  await expect.poll(() => page.workers().length).toBe(1);
  const [spare] = page.workers();
  await page.route('**/vendor/**', (route) => route.abort());
  expect(await callTool(page)).toBe('_sample/lighthouse');
  await expect.poll(() => page.workers()).not.toContain(spare);
});

test(
  'two hundred runs leave only the spare worker, and memory flat',
  { tag: '@release' },
  async ({ page, context }) => {
    test.slow();
    const devtools = await context.newCDPSession(page);
    // Runs end in each way that they can: by themselves, killed while listening, and stopped while starting.
    const heapAfter = async (runs) => {
      await page.evaluate(async (runs) => {
        const serves = `import { createServer } from 'node:http'; createServer((_req, res) => res.write('open')).listen(80);`;
        for (let run = 0; run < runs; run++) {
          if (run % 20 === 0) await lab.run(lab.callScenario({ server: 'http-sse' }));
          else if (run % 4 === 0)
            await lab.runToEnd(serves, {}, { signal: AbortSignal.timeout(run % 7) }).catch(() => {});
          else if (run % 4 === 1) await lab.runToEnd(`console.log(${run});`);
          else
            await lab.run(async (bench) => {
              const server = await lab.start(bench, serves);
              await server.listening;
              await bench.fetchTo(server)(lab.ORIGIN);
            });
        }
      }, runs);
      await devtools.send('HeapProfiler.collectGarbage');
      return (await devtools.send('Runtime.getHeapUsage')).usedSize;
    };
    const early = await heapAfter(40);
    const late = await heapAfter(160);
    expect(late - early).toBeLessThan(1_000_000);
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(1);
    await expect(page.locator('iframe')).toHaveCount(1);
  },
);
