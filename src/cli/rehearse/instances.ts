// The instances of a rehearsal: started from the user's command, or already running at --upstream.
import { createNetwork } from '../../checker/node/network.ts';
import { INSTANCE_NAMES } from '../../engine/balancer/instances.ts';
import {
  connectionPool,
  createConnection,
  type Connection,
  type Endpoint,
  type Fetch,
} from '../../engine/connection.ts';
import type { Party } from '../../engine/scenario.ts';
import { TimeoutError, within } from '../../engine/wait.ts';
import { socketEndpoint } from '../../runtime/node/sockets.ts';
import { witnessed } from '../../rehearsal/evidence.ts';
import type { Rehearsed } from '../../rehearsal/plan.ts';
import type { Plan } from './plan.ts';
import { freePort, startGroup, untilListening, type ProcessGroup } from './process-group.ts';

const GRACE_MS = 2000;
const PORT_HINT = 'The server must listen on the port in the PORT variable, or take {port} in its command.';

/** An instance ended or never listened. */
export class InstanceError extends Error {
  override readonly name = 'InstanceError';
  readonly output: string;

  constructor(message: string, output: string) {
    super(message);
    this.output = output;
  }
}

export interface Instance extends Rehearsed {
  /** The same instance for the user's own clients, which bring their own credentials. */
  readonly plain: Party;
}

export interface Instances {
  /** The running instance of this name. It is started if there is none. */
  get(name: string): Promise<Instance>;
  running(): Instance[];
  stop(): Promise<void>;
}

/** Passes requests on as a proxy does: under the instance's own host name, which is then taken out of redirects. */
function proxyTo(origin: URL, sockets: Endpoint, host = origin.host): Endpoint & { close(): void } {
  const open = new Set<Connection>();
  return {
    close: () => open.forEach((connection) => connection.close()),
    connect(options) {
      const connection = sockets.connect();
      open.add(connection);
      const fetch: Fetch = async (input, init) => {
        const asked = new URL(input);
        const headers = new Headers(init?.headers);
        headers.set('host', host);
        const response = await connection.fetch(origin.origin + asked.pathname + asked.search, {
          ...init,
          headers,
        });
        const location = response.headers.get('location');
        if (location?.startsWith(`${origin.origin}/`))
          response.headers.set('location', asked.origin + location.slice(origin.origin.length));
        return response;
      };
      return createConnection(fetch, options, () => {
        open.delete(connection);
        connection.close();
      });
    },
  };
}

function instanceOf(
  plan: Plan,
  name: string,
  proxy: Endpoint,
  end: (how: 'SIGTERM' | 'SIGKILL') => Promise<unknown>,
): Instance {
  const sessions = new Set<string>();
  const holder = { replaced: false };
  const instance: Instance = {
    name,
    plain: { name, connect: proxy.connect },
    // A crash is reported with its output, through `onCrash`.
    exited: new Promise(() => {}),
    async kill(how = 'SIGKILL') {
      holder.replaced = true;
      await end(how);
      return { code: null };
    },
    connect(options) {
      const connection = proxy.connect(options);
      const fetch: Fetch = async (url, init = {}) => {
        const headers = new Headers(init.headers);
        plan.headers.forEach((value, header) => {
          const jar = header === 'cookie' && headers.get(header);
          headers.set(header, jar ? `${value}; ${jar}` : value);
        });
        const response = await connection.fetch(url, { ...init, headers });
        const issued = response.headers.get('mcp-session-id');
        const sent = headers.get('mcp-session-id');
        if (issued && !sent) sessions.add(issued);
        if (sent && init.method === 'DELETE') sessions.delete(sent);
        return response;
      };
      return { ...connection, fetch: witnessed(plan.attempts, holder, fetch) };
    },
    async endSessions() {
      const pool = connectionPool(instance);
      const deleting = [...sessions].map((id) =>
        pool.fetch(plan.url, { method: 'DELETE', headers: { 'mcp-session-id': id } }),
      );
      await within(GRACE_MS, 'sessions to end', Promise.allSettled(deleting)).catch(() => {});
      pool.close();
    },
  };
  return instance;
}

export function createInstances(
  plan: Plan,
  signal: AbortSignal,
  onCrash: (error: InstanceError) => void,
): Instances {
  const running = new Map<string, Instance>();
  const groups: ProcessGroup[] = [];
  const proxies: { close(): void }[] = [];
  const stopping = new AbortController();

  function add(name: string, origin: URL, sockets: Endpoint, group?: ProcessGroup): Instance {
    const proxy = proxyTo(origin, sockets, plan.headers.get('host') ?? undefined);
    proxies.push(proxy);
    const instance = instanceOf(plan, name, proxy, async (how) => {
      running.delete(name);
      await group?.kill(how);
    });
    running.set(name, instance);
    return instance;
  }

  async function reach(name: string): Promise<Instance> {
    const url = plan.upstreams[INSTANCE_NAMES.findIndex((each) => each === name)]!;
    return add(name, url, (await createNetwork().routeTo(url, true, signal)).endpoint);
  }

  async function start(name: string): Promise<Instance> {
    if (process.platform === 'win32')
      throw new Error('Windows has no process groups. Use WSL, or start the instances and give --upstream.');
    const port = await freePort();
    stopping.signal.throwIfAborted();
    const group = startGroup(plan.command, port);
    groups.push(group);
    const failure = (what: string): InstanceError =>
      new InstanceError(`Instance ${name} ${what}`, group.output());

    const listening = Promise.race([untilListening(port, stopping.signal), group.ended]);
    const origin = await within(plan.startLimitMs, name, listening, stopping.signal).catch(
      (error: unknown) => {
        if (!(error instanceof TimeoutError)) throw error;
        throw failure(
          `did not listen on port ${port} within ${plan.startLimitMs / 1000} s. ${PORT_HINT} A slow start needs --start-timeout.`,
        );
      },
    );
    if (typeof origin === 'string') {
      if (origin.startsWith('could not')) throw failure(`${origin}.`);
      const portTaken = /EADDRINUSE|already in use/i.test(group.output());
      throw failure(`${origin} before it listened.${portTaken ? ` ${PORT_HINT}` : ''}`);
    }
    const instance = add(name, origin, socketEndpoint(), group);
    void group.ended.then((how) => {
      if (running.get(name) === instance && !stopping.signal.aborted)
        onCrash(failure(`crashed: it ${how} while it was serving.`));
    });
    return instance;
  }

  return {
    get: async (name) => running.get(name) ?? (plan.upstreams.length > 0 ? reach(name) : start(name)),
    running: () => [...running.values()],
    async stop() {
      stopping.abort();
      // These servers go on running, and would keep the sessions.
      if (plan.upstreams.length > 0)
        await Promise.all([...running.values()].map((each) => each.endSessions()));
      for (const proxy of proxies) proxy.close();
      await Promise.all(
        groups.map((group) =>
          within(GRACE_MS, 'an exit', group.kill('SIGTERM')).catch(() => group.kill('SIGKILL')),
        ),
      );
    },
  };
}
