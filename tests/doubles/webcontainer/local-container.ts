// For tests only: a folder and real processes, each behind a real pseudoterminal from util-linux's `script`.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, watch } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileSystemTree, IFSWatcher, SpawnOptions, WebContainerProcess } from '@webcontainer/api';
import type { Container } from '../../../src/runtime/webcontainer/container.ts';

const STRICT = fileURLToPath(new URL('strict.cjs', import.meta.url));

function nodeOptionsFor(node: string): string {
  // Node 20 has no type stripping, and refuses the flag.
  const strips = execFileSync(node, ['-p', 'process.features.typescript || ""'], { encoding: 'utf8' }).trim();
  const flags = strips ? ' --no-experimental-strip-types' : '';
  return `--require ${JSON.stringify(STRICT)} --no-addons${flags}`;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

async function writeTree(folder: string, tree: FileSystemTree): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, node] of Object.entries(tree)) {
    if ('directory' in node) await writeTree(path.join(folder, name), node.directory);
    else if ('contents' in node.file) await writeFile(path.join(folder, name), node.file.contents);
  }
}

export class LocalContainer implements Container {
  readonly workdir = mkdtempSync(path.join(tmpdir(), 'container-'));
  /** Everything that was spawned, in order. */
  readonly processes: (WebContainerProcess & { command: string })[] = [];
  /** For every process. A test that installs packages replaces it. */
  env: Record<string, string> = { npm_config_offline: 'true' };
  readonly #node: string;
  readonly #nodeOptions: string;
  readonly #watchers: IFSWatcher[] = [];
  readonly #errorListeners: ((error: { message: string }) => void)[] = [];

  readonly fs: Container['fs'] = {
    readFile: (file, encoding) => readFile(path.join(this.workdir, file), encoding),
    rm: (file, options) => rm(path.join(this.workdir, file), options),
    watch: (folder, options, listener) => {
      const watcher = watch(path.join(this.workdir, folder), options, (event, name) => {
        if (name) listener(event, name);
      });
      this.#watchers.push(watcher);
      return watcher;
    },
  };

  /** `node` is the path of the container's Node. */
  constructor(node: string) {
    this.#node = node;
    this.#nodeOptions = nodeOptionsFor(node);
  }

  mount(tree: FileSystemTree): Promise<void> {
    return writeTree(this.workdir, tree);
  }

  on(_event: 'error', listener: (error: { message: string }) => void): void {
    this.#errorListeners.push(listener);
  }

  reportError(message: string): void {
    for (const listener of this.#errorListeners) listener({ message });
  }

  async spawn(command: string, args: string[], options: SpawnOptions = {}): Promise<WebContainerProcess> {
    const { cols, rows } = options.terminal ?? { cols: 80, rows: 24 };
    const device = path.join(this.workdir, `.tty-${this.processes.length}`);
    const words = command === 'jsh' ? ['bash', '--norc', ...args] : [command, ...args];
    const line = `tty >${quote(device)}; stty cols ${cols} rows ${rows}; exec ${words.map(quote).join(' ')}`;
    const child = spawn('script', ['--quiet', '--return', '--flush', '--command', line, '/dev/null'], {
      cwd: path.join(this.workdir, options.cwd ?? '.'),
      env: {
        ...process.env,
        PATH: [path.dirname(this.#node), process.env.PATH].join(path.delimiter),
        SHELL: '/bin/sh',
        TERM: 'xterm-256color',
        PS1: '❯ ',
        HISTFILE: '',
        NODE_OPTIONS: this.#nodeOptions,
        ...this.env,
      },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    child.stdin.on('error', () => {});
    const running: WebContainerProcess = {
      exit: once(child, 'close').then(([code]) => (code as number | null) ?? 137),
      input: new WritableStream({ write: (text) => void child.stdin.write(text) }),
      output: new ReadableStream({
        start(controller) {
          // As in the package, each chunk is decoded alone, and a character split between two is lost.
          child.stdout.on('data', (chunk: Buffer) => controller.enqueue(chunk.toString()));
          child.stdout.on('end', () => controller.close());
        },
        cancel: () => void child.stdout.destroy(),
      }),
      // Losing its terminal hangs up everything that runs in it.
      kill: () => void child.kill('SIGKILL'),
      resize(size) {
        const file = readFileSync(device, 'utf8').trim();
        execFile('stty', ['-F', file, 'cols', String(size.cols), 'rows', String(size.rows)]);
      },
    };
    this.processes.push({ ...running, command: [command, ...args].join(' ') });
    return running;
  }

  async teardown(): Promise<void> {
    for (const watcher of this.#watchers) watcher.close();
    for (const running of this.processes) running.kill();
    await Promise.all(this.processes.map(({ exit }) => exit));
    await rm(this.workdir, { recursive: true, force: true, maxRetries: 5 });
  }
}
