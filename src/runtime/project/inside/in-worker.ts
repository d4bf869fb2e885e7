// Runs a project on the instant runtime: adds files in memory, and more of Node, to what the kernel has.
import kernelFs from 'node:fs';
import http from 'node:http';
import querystring from 'node:querystring';
import url from 'node:url';
import { memfs } from 'memfs';
import assert from 'unenv/node/assert';
import os from 'unenv/node/os';
import type { Require } from '../../prebuilt/library.ts';
import { hasModule } from '../../worker/node-support.ts';
import { FOLDER, type Start } from '../manifest.ts';
import { runProject } from './modules.ts';
import { beginServing, standIn } from './stand-in.ts';

export { define } from './modules.ts';

const ROOT = `/${FOLDER}`;
const { fs, vol } = memfs({}, ROOT);

/** Calls `beginServing` just before the emitter's listeners hear the event. */
function servesFrom(emitter: NodeJS.EventEmitter, event: string): void {
  const { emit } = emitter;
  emitter.emit = function (name, ...args) {
    if (name === event) beginServing();
    return emit.call(this, name, ...args);
  };
}

function completeNode(): void {
  const { parse } = url;
  Object.assign(kernelFs, fs);
  Object.assign(http, { Agent: class {} });
  Object.assign(url, {
    parse(address: string, parsesQuery = false) {
      const parsed = parse(address);
      return parsesQuery ? Object.assign(parsed, { query: querystring.parse(parsed.query ?? '') }) : parsed;
    },
  });
  Object.assign(process, {
    cwd: () => ROOT,
    platform: 'linux',
    version: 'v24.0.0',
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
  });
}

export function run(start: Start, library: Require): Promise<void> {
  completeNode();
  vol.fromJSON({ ...start.files, '/tmp': null }, ROOT);
  servesFrom(http.Server.prototype, 'request');
  servesFrom(process.stdin, 'data');
  const others = new Map<string, unknown>(
    // The linker leaves each file its own `require`, so what `createRequire` returns is not used.
    Object.entries({ 'fs/promises': fs.promises, assert, os, module: { createRequire: () => library } }),
  );
  return runProject(start, library, {
    root: ROOT,
    readFile: (file) => String(fs.readFileSync(file)),
    require(name) {
      if (!others.has(name)) others.set(name, hasModule(name) ? library(name) : standIn(name));
      return others.get(name);
    },
  });
}
