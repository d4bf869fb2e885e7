// Stands in for a package that the playground lacks, so that a server's transport can still be tried.
//
// Until the first request a stand-in accepts anything, as in `const client = new Octokit()`. After that a call
// throws, so that no tool and no guard seems to have worked. Only making an object, and logging, still pass.

/** Packages that a server answers the same without. */
const DISPENSABLE =
  /^(bunyan|chalk|colors|compression|consola|debug|helmet|kleur|log4js|loglevel|morgan|ora|picocolors|pino|signale|winston)(\W|$)/;
const LOGS = /\.(log|info|warn|error|fatal)$/;
/** As in `axios.create`, and unlike `client.issues.create`. */
const MAKES_AN_OBJECT = /^\.create\w*$|\.interceptors\.\w+\.use$/;

let isServing = false;

export function beginServing(): void {
  isServing = true;
}

export function standIn(name: string): unknown {
  const isDispensable = DISPENSABLE.test(name);
  const said = new Set<string>();

  function use(label: string): void {
    if (isDispensable) return;
    if (isServing && !MAKES_AN_OBJECT.test(label.slice(name.length)))
      throw new Error(
        `'${name}' is a stand-in here, so ${label}() cannot run. Choose the WebContainer runtime for the real one.`,
      );
    if (!said.has(label)) console.error(`[stand-in] ${label}() did nothing.`);
    said.add(label);
  }

  function call(label: string, args: unknown[]): unknown {
    use(label);
    const [request, , next] = args as [{ headers?: object } | undefined, unknown, unknown];
    if (request?.headers && typeof next === 'function') return next();
    if (LOGS.test(label)) console.error(...args);
    return make(`${label}()`, { text: args.filter((arg) => typeof arg === 'string').join(' ') });
  }

  /** `result` is given for what a call returned, which may be awaited. */
  function make(label: string, result?: { text: string }): unknown {
    const members = new Map<string | symbol, unknown>([
      ['__esModule', true],
      ['prototype', {}],
      ['length', 0],
      ['name', name],
      ['toJSON', () => `[stand-in for ${name}]`],
      [Symbol.toPrimitive, () => (isDispensable && result?.text) || `[stand-in for ${name}]`],
      [Symbol.hasInstance, () => false],
      [Symbol.iterator, () => [].values()],
      ['call', (_this: unknown, ...args: unknown[]) => call(label, args)],
      ['apply', (_this: unknown, args: unknown[] = []) => call(label, args)],
      ['then', result && ((done: () => unknown) => Promise.resolve(make(label)).then(done))],
    ]);
    // Express takes middleware with a `handle` for another app.
    if (result) members.set('handle', undefined);
    const proxy: object = new Proxy(function () {}.bind(null), {
      get(_target, key) {
        if (!members.has(key) && typeof key === 'string')
          members.set(key, make(key === 'default' ? label : `${label}.${key}`));
        return members.get(key);
      },
      set: (_target, key, value) => Boolean(members.set(key, value)),
      apply: (_target, _this, args) => call(label, args),
      construct: (_target, _args, made) =>
        made === proxy ? (make(`new ${label}()`) as object) : Reflect.construct(Object, [], made),
    });
    return proxy;
  }

  return make(name);
}
