import diagnosticsChannel from 'node:diagnostics_channel';
import events from 'node:events';
import path from 'node:path';
import querystring from 'node:querystring';
import * as stringDecoder from 'node:string_decoder';
import { sandboxLimit } from '../../failure.ts';
import { openLibrary } from '../../prebuilt/library.ts';
import type { Extras } from '../messages.ts';
import { buffer } from './buffer.ts';
import { crypto, webcrypto } from './crypto.ts';
import { queueTask, timerPromises, timers } from './event-loop.ts';
import { fetch } from './fetch.ts';
import { http } from './http.ts';
import { consoleMethods, process } from './process.ts';
import { stream } from './stream.ts';
import { url } from './url.ts';
import { util } from './util.ts';
import { holdWhileReadingBodies, iterateStream, Request, Response } from './web-messages.ts';

/** Node's modules, as far as a worker can have them. */
export const BUILTINS = new Map<string, unknown>(
  Object.entries({
    buffer,
    console,
    crypto,
    diagnostics_channel: diagnosticsChannel,
    events,
    fs: {},
    http,
    path,
    perf_hooks: { performance },
    process,
    querystring,
    stream,
    'stream/promises': stream.promises,
    string_decoder: stringDecoder,
    timers,
    'timers/promises': timerPromises,
    url,
    util,
  }),
);

const isIPv4 = (address: string): boolean => /^(\d{1,3}\.){3}\d{1,3}$/.test(address);
const isIPv6 = (address: string): boolean => URL.canParse(`http://[${address}]`);

/** Libraries import more than they use, such as `fs` for `res.sendFile`. These are the parts that they do use. */
const STAND_INS: Record<string, object> = {
  http2: { Http2ServerRequest: class {} },
  tls: { TLSSocket: class {} },
  net: { isIPv4, isIPv6, isIP: (address: string) => (isIPv4(address) ? 4 : isIPv6(address) ? 6 : 0) },
};

export function standIn(name: string): object {
  if (/^express-parts|\bajv$/.test(name))
    throw new Error(`An unedited example runs without ${name}. Make any edit, and run it again.`);
  return STAND_INS[name] ?? {};
}

export function installExtras({ libraries, missing }: Extras): void {
  const builtin = (name: string): Record<string, object> => BUILTINS.get(name.replace('node:', '')) as never;
  for (const text of libraries)
    for (const [name, members] of Object.entries(openLibrary('node:extra', text, builtin).extra!() as object))
      Object.assign(builtin(name), members);
  for (const use of missing) {
    const [name, member, inner] = use.split('.') as [string, string, string?];
    const owner = (inner ? builtin(name)[member] : builtin(name)) as Record<string, unknown>;
    owner[inner ?? member] ??= function () {
      throw sandboxLimit(use);
    };
  }
}

export function installGlobals(): void {
  const { Buffer } = buffer;
  const globals = {
    ...timers,
    queueMicrotask: queueTask,
    global: globalThis,
    process,
    Buffer,
    crypto: webcrypto,
    fetch,
    Request,
    Response,
  };
  for (const [name, value] of Object.entries(globals))
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  Object.assign(console, consoleMethods);
  holdWhileReadingBodies();
  if (!(Symbol.asyncIterator in ReadableStream.prototype))
    Object.assign(ReadableStream.prototype, { [Symbol.asyncIterator]: iterateStream });
}
