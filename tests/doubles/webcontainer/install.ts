// For tests only: makes a page's `@webcontainer/api` a `LocalContainer`. Nothing in the site knows of it.
import { EventEmitter, on } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import type { FSWatchCallback } from '@webcontainer/api';
import { build } from 'esbuild';
import { LocalContainer } from './local-container.ts';
import { BINDING, type Remote } from './remote.ts';

/** The bundler names the package's chunk, so it is known by a message that only it holds. */
const REAL_PACKAGE = 'Only a single WebContainer instance can be booted';

const DOUBLE_PACKAGE = fileURLToPath(new URL('package.ts', import.meta.url));

export interface Double {
  readonly container: LocalContainer;
  boots: number;
  /** A test replaces this to make a boot slow, hang or fail. */
  whenBooting(): Promise<void>;
}

function remoteOf(double: Double): Remote {
  const { container } = double;
  const readers: ReadableStreamDefaultReader<string>[] = [];
  const writers: WritableStreamDefaultWriter<string>[] = [];
  const changes: AsyncIterator<unknown>[] = [];
  return {
    boot() {
      double.boots++;
      return double.whenBooting();
    },
    mount: (tree) => container.mount(tree),
    readFile: (path) => container.fs.readFile(path, 'utf-8'),
    rm: container.fs.rm,
    async watch(path) {
      const emitter = new EventEmitter();
      container.fs.watch(path, { recursive: true }, (...change) => emitter.emit('change', ...change));
      return changes.push(on(emitter, 'change')) - 1;
    },
    nextChange: async (watcher) => (await changes[watcher]!.next()).value as Parameters<FSWatchCallback>,
    nextError: () => new Promise((resolve) => container.on('error', resolve)),
    async spawn(command, args, options) {
      const { input, output } = await container.spawn(command, args, options);
      writers.push(input.getWriter());
      return readers.push(output.getReader()) - 1;
    },
    read: async (id) => (await readers[id]!.read()).value,
    write: (id, text) => writers[id]!.write(text),
    resize: async (id, size) => container.processes[id]!.resize(size),
    kill: async (id) => container.processes[id]!.kill(),
    exit: (id) => container.processes[id]!.exit,
  };
}

/** Gives the page what `package.ts` calls. */
export async function exposeDouble(page: Page, node: string): Promise<Double> {
  const double: Double = { container: new LocalContainer(node), boots: 0, whenBooting: async () => {} };
  const remote = remoteOf(double) as unknown as Record<string, (...args: unknown[]) => unknown>;
  await page.exposeFunction(BINDING, (method: string, args: unknown[]) => remote[method]!(...args));
  return double;
}

/** Serves `package.ts` in place of the package, to a page of the built site. */
export async function installDouble(page: Page, node: string): Promise<Double> {
  const { outputFiles } = await build({
    entryPoints: [DOUBLE_PACKAGE],
    bundle: true,
    format: 'esm',
    write: false,
  });
  await page.route(/\.js(\?|$)/, async (route) => {
    const response = await route.fetch();
    const isPackage = (await response.text()).includes(REAL_PACKAGE);
    await route.fulfill(
      isPackage ? { contentType: 'text/javascript', body: outputFiles[0]!.text } : { response },
    );
  });
  return exposeDouble(page, node);
}
