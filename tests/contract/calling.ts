import { rawResponse, type Fetch } from '../../src/engine/connection.ts';
import { gitHubThrough } from '../../src/runtime/live-github.ts';
import { clause, ensureSame, printed, start, stdoutOf, type Clause } from './clause.ts';

const encoder = new TextEncoder();

export const CALLING: Record<string, Clause> = {
  "a service gets the program's request, and its answer comes back raw": clause(async (bench) => {
    const ECHO: Fetch = async (url, init) => {
      const headers = new Headers(init?.headers);
      const seen = [
        init?.method,
        new URL(url).search,
        headers.get('origin'),
        headers.get('cookie'),
        init?.body,
      ];
      return rawResponse(JSON.stringify(seen), { status: 418, headers: { 'set-cookie': 'b=2' } });
    };
    const source = `
      const headers = { origin: 'https://app.example', cookie: 'a=1' };
      const response = await fetch(new Request(process.env.ECHO + '/?q', { method: 'PUT', headers, body: 'é' }));
      console.log(response.status, response.headers.get('set-cookie'), await response.text());`;
    ensureSame(
      await stdoutOf(bench, source, { services: { ECHO } }),
      '418 b=2 ["PUT","?q","https://app.example","a=1","é"]\n',
    );
  }),

  "a service's stream arrives as it is written, and an abort reaches it": clause(async (bench) => {
    const aborted = Promise.withResolvers<unknown>();
    let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
    const STREAM: Fetch = async (_url, init) => {
      init?.signal?.addEventListener('abort', aborted.resolve);
      return new Response(
        new ReadableStream({ start: (controller) => (stream = controller).enqueue(encoder.encode('first')) }),
      );
    };
    const program = await start(
      bench,
      `setInterval(() => {}, 1000);
       const stop = new AbortController();
       const { body } = await fetch(process.env.STREAM, { signal: stop.signal });
       try {
         for await (const chunk of body) {
           console.log(Buffer.from(chunk).toString());
           if (chunk.length === 'second'.length) stop.abort();
         }
       } catch (error) {
         console.log(error.name);
       }`,
      { services: { STREAM } },
    );
    await printed(program, /^first\n$/);
    stream?.enqueue(encoder.encode('second'));
    await Promise.all([printed(program, /^first\nsecond\nAbortError\n$/), aborted.promise]);
  }),

  'fetch follows redirects unless told not to, and rejects when a service fails': clause(async (bench) => {
    const SITE: Fetch = async (url, init) => {
      const path = new URL(url).pathname.slice(1);
      if (path === 'broken') throw new Error('The service failed.');
      if (path === 'end') return new Response(`${init?.method} ${init?.body as string}`);
      return new Response(null, { status: Number(path), headers: { location: '/end' } });
    };
    const source = `
      const post = (path: string, init = {}) => fetch(process.env.SITE + path, { method: 'POST', body: 'x', ...init });
      for (const path of ['/307', '/302']) {
        const response = await post(path);
        console.log(response.redirected, new URL(response.url).pathname, await response.text());
      }
      console.log((await post('/307', { redirect: 'manual' })).status);
      await post('/broken').catch((error) => console.log(String(error)));`;
    ensureSame(
      await stdoutOf(bench, source, { services: { SITE } }),
      'true /end POST x\ntrue /end GET undefined\n307\nTypeError: fetch failed\n',
    );
  }),

  'an answer that live GitHub compressed arrives whole': clause(async (bench) => {
    const text = JSON.stringify({ description: 'é'.repeat(5000) });
    const gzip = await new Response(
      new Response(text).body!.pipeThrough(new CompressionStream('gzip')),
    ).blob();
    // As `fetch` gives it: the body is decompressed, and the headers are as they were sent.
    const GITHUB = gitHubThrough(
      async () =>
        new Response(gzip.stream().pipeThrough(new DecompressionStream('gzip')), {
          headers: {
            'content-encoding': 'gzip',
            'content-length': String(gzip.size),
            'x-ratelimit-remaining': '59',
          },
        }),
    );
    const source = `
      const response = await fetch(process.env.GITHUB + '/repos/octo/real');
      console.log(response.headers.get('x-ratelimit-remaining'), (await response.json()).description.length);`;
    ensureSame(await stdoutOf(bench, source, { services: { GITHUB } }), '59 5000\n');
  }),

  'a killed program hangs up on its service': clause(async (bench) => {
    const called = Promise.withResolvers<AbortSignal>();
    const SLOW: Fetch = (_url, init) => new Promise(() => called.resolve(init!.signal!));
    const program = await start(bench, `await fetch(process.env.SLOW);`, { services: { SLOW } });
    const signal = await called.promise;
    await Promise.all([new Promise((resolve) => signal.addEventListener('abort', resolve)), program.kill()]);
  }),
};
