// What was typed, checked before any process starts. No message here repeats a header or a URL.
import { AsyncLocalStorage } from 'node:async_hooks';
import { parseEndpointUrl } from '../../checker/address.ts';
import { reportWithoutSecrets, withoutSecrets } from '../../checker/secrets.ts';
import type { HttpClientKind } from '../../engine/client/connect.ts';
import { KNOBS, parseSetup, type KnobName, type Setup } from '../../engine/lab/setup.ts';
import type { Plan as RehearsalPlan } from '../../rehearsal/plan.ts';
import { parseCall, parseHeaders } from '../request-options.ts';

/** Shorter values, such as `1`, would match by chance in other text. */
const SHORTEST_SECRET = 4;
const EVENTS_THAT_START_INSTANCES: Setup['event'][] = ['restart', 'deploy', 'scale-out'];

export interface Options extends Partial<Record<KnobName, string>> {
  path?: string;
  transport?: HttpClientKind;
  header?: string[];
  call?: string;
  arguments?: string;
  upstream?: string[];
  serve?: boolean;
  port?: string;
  timeout: number;
  startTimeout: number;
  idleLimit: number;
  json?: boolean;
  guide?: string;
}

export interface Plan extends RehearsalPlan, Pick<Options, 'json' | 'guide'> {
  command: string[];
  upstreams: URL[];
  /** Where to keep the balancer up, if it is to be kept. */
  servePort?: number;
  startLimitMs: number;
}

function servePortOf({ serve, port }: Options): number | undefined {
  if (port === undefined) return serve ? 0 : undefined;
  if (!serve) throw new Error('--port is for --serve. Each instance gets a free port of its own.');
  if (/^\d+$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new Error('--port must be a whole number from 0 to 65535.');
}

function urlOf(typed: string | undefined, upstreams: URL[], host: string): URL {
  if (typed?.includes('://'))
    throw new Error('--path takes a path, such as /mcp. For a URL, use --upstream.');
  const paths = new Set(upstreams.map(({ pathname, search }) => pathname + search));
  paths.delete('/');
  if (typed !== undefined) paths.add(`/${typed.trim().replace(/^\//, '')}`);
  if (paths.size > 1)
    throw new Error('A balancer sends one path to every instance, but --upstream and --path name several.');
  const [path = '/mcp'] = paths;
  if (!URL.canParse(`http://${host}${path}`)) throw new Error('The Host header must be a host name.');
  return new URL(`http://${host}${path}`);
}

function hider(headers: Headers, url: URL): Plan['hide'] {
  // A server may repeat a token without its "Bearer", or one cookie of several.
  const secrets = [...headers.values()]
    .flatMap((value) => [value, ...value.replace(/^(Bearer|Basic) /i, '').split(/[\s,;=]+/)])
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) =>
    reportWithoutSecrets(
      withoutSecrets(secrets.reduce((rest, secret) => rest.replaceAll(secret, 'REDACTED'), text)),
      url.href,
    );
}

export function planOf(command: string[], options: Options, wasTyped: (option: string) => boolean): Plan {
  const upstreams = (options.upstream ?? []).map(parseEndpointUrl);
  const setup = parseSetup(Object.entries(options).filter(([name]) => Object.hasOwn(KNOBS, name)));
  if (upstreams.length === 0 && !command[0])
    throw new Error('Give the command that starts your server, as in: rehearse -- node server.js');
  if (upstreams.length > 0) {
    if (command.length > 0) throw new Error('Give a command or --upstream, not both.');
    if (EVENTS_THAT_START_INSTANCES.includes(setup.event))
      throw new Error(
        `--event ${setup.event} has to start an instance, so it needs a command, not --upstream.`,
      );
    if (wasTyped('instances') && setup.instances !== upstreams.length)
      throw new Error('Each --upstream is one instance, so leave out --instances.');
    if (upstreams.length > KNOBS.instances.max)
      throw new Error(`Give --upstream at most ${KNOBS.instances.max} times.`);
    if (new Set(upstreams.map(({ origin }) => origin)).size < upstreams.length)
      throw new Error('Two --upstream URLs name the same host and port, and so the same instance.');
    setup.instances = upstreams.length;
  }
  if (wasTyped('idleLimit') && setup.event !== 'cut-idle')
    throw new Error('--idle-limit is for --event cut-idle.');
  const headers = parseHeaders(options.header);
  const url = urlOf(options.path, upstreams, headers.get('host') ?? 'localhost');
  return {
    setup,
    command,
    upstreams,
    url,
    headers,
    tool: parseCall(options),
    transport: options.transport,
    json: options.json,
    guide: options.guide,
    servePort: servePortOf(options),
    timeoutMs: Math.ceil(options.timeout * 1000),
    startLimitMs: Math.ceil(options.startTimeout * 1000),
    idleLimitMs: Math.ceil(options.idleLimit * 1000),
    attempts: new AsyncLocalStorage(),
    hide: hider(headers, url),
  };
}
