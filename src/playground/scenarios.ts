// What the playground does with a reader's server, once it knows how to reach it.
import { check } from '../checker/check.ts';
import type { Report } from '../checker/report.ts';
import { closeWith, connectHttp, connectStdio } from '../engine/client/connect.ts';
import type { ToolReply } from '../engine/client/repo-client.ts';
import type { Observer } from '../engine/lab/experiment.ts';
import { DEFAULT_SETUP } from '../engine/lab/setup.ts';
import { ProgramError } from '../engine/runtime.ts';
import type { Scenario } from '../engine/scenario.ts';
import { within } from '../engine/wait.ts';
import { witnessed, type Attempt, type Attempts } from '../rehearsal/evidence.ts';
import type { Plan, Rehearsed, ToolCall } from '../rehearsal/plan.ts';
import { rehearseOn, type Rehearsal } from '../rehearsal/rehearse.ts';
import { listTools, withHeaders, type Own, type Target, type ToolClient } from './discover.ts';

const CALL_LIMIT_MS = 30_000;
const REHEARSED_CALL_LIMIT_MS = 3000;
/** Nobody wants to watch a quiet stream for the command's 8 s. */
const WINDOW_MS = 2000;
const SENTENCE_WITH_A_FLAG = /(?<=\. )[^.]* --[a-z][^.]*\.( |$)/g;

/** With no call, it lists the tools. */
export function callTool(own: Own, { kind, url }: Target, call?: ToolCall): Scenario<ToolReply | undefined> {
  return async (bench) => {
    const { signal } = bench;
    const server = await bench[kind === 'stdio' ? 'start' : 'serve']('Server', { entry: own.linked.entry });
    const connected = await closeWith(
      bench,
      kind === 'stdio'
        ? connectStdio(server, { signal })
        : connectHttp(kind, url, withHeaders(own.headers, bench.fetchTo(server)), { signal }),
    );
    const client = connected.sdk as ToolClient;
    if (!call) return void (await listTools(client, signal));
    const crashed = server.exited.then((exit) => Promise.reject(new ProgramError(exit)));
    const answered = Promise.race([client.callTool(call), crashed]);
    return (await within(CALL_LIMIT_MS, `${call.name} to answer`, answered, signal)) as ToolReply;
  };
}

/** `crash` is given if the server ended during the check. */
export function checkServer(own: Own, { url }: Target): Scenario<{ report: Report; crash?: ProgramError }> {
  return async (bench) => {
    const server = await bench.serve('Server', { entry: own.linked.entry });
    let crash: ProgramError | undefined;
    void server.exited.then((exit) => (crash = new ProgramError(exit)));
    const report = await check(new URL(url), {
      endpoint: bench.trace(server, 'Checker'),
      headers: Object.fromEntries(own.headers),
      windowMs: WINDOW_MS,
      signal: bench.signal,
    });
    return { report, crash };
  };
}

/** A page has no AsyncLocalStorage. It needs none, since its one client makes one call at a time. */
function oneAtATime(): Attempts {
  let current: Attempt | undefined;
  return {
    getStore: () => current,
    run(attempt, work) {
      current = attempt;
      return work().finally(() => current === attempt && (current = undefined));
    },
  };
}

/** The command's advice names its flags, which the page does not have. */
function withoutFlags(text: string): string {
  return text.replace(SENTENCE_WITH_A_FLAG, '').trim();
}

/** Three instances behind round robin. It rejects as soon as one of them ends. */
export function rehearse(
  own: Own,
  target: Target,
  tool: ToolCall | undefined,
  observer: Observer,
): Scenario<Rehearsal> {
  const plan: Plan = {
    setup: DEFAULT_SETUP,
    url: new URL(target.url),
    transport: target.kind as Plan['transport'],
    headers: own.headers,
    tool,
    timeoutMs: REHEARSED_CALL_LIMIT_MS,
    idleLimitMs: Infinity,
    attempts: oneAtATime(),
    hide: (text) => text,
  };
  return async (bench) => {
    const ended = Promise.withResolvers<never>();
    const instances = new Map<string, Promise<Rehearsed>>();
    async function start(name: string): Promise<Rehearsed> {
      const instance = await bench.serve(name, { entry: own.linked.entry });
      const holder = { replaced: false };
      void instance.exited.then((exit) => ended.reject(new ProgramError(exit)));
      return {
        ...instance,
        // The instances end with the run.
        endSessions: async () => {},
        connect(options) {
          const connection = instance.connect(options);
          return {
            ...connection,
            fetch: witnessed(plan.attempts, holder, withHeaders(own.headers, connection.fetch)),
          };
        },
      };
    }
    const instanceOf = (name: string): Promise<Rehearsed> =>
      instances.get(name) ?? instances.set(name, start(name)).get(name)!;
    const rehearsing = rehearseOn(bench, plan, instanceOf, observer).catch((error: Error) => {
      throw error instanceof ProgramError ? error : new Error(withoutFlags(error.message));
    });
    const rehearsal = await Promise.race([ended.promise, rehearsing]);
    return {
      ...rehearsal,
      findings: rehearsal.findings.map((one) => ({ ...one, text: withoutFlags(one.text) })),
    };
  };
}
