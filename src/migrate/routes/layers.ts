// Lists what a request passes in an Express or Fastify app, and in which order.
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { mentionsOf, usesOf } from '../source/flow.ts';
import { fileOf, type Project } from '../source/project.ts';
import {
  argumentsOf,
  calleeOf,
  callOn,
  child,
  children,
  functionAround,
  is,
  isAsync,
  isCall,
  isFunction,
  isInside,
  memberOn,
  nameOf,
  outer,
  parentOf,
  startOf,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, packageNameOf, textsOf } from '../source/values.ts';

/** One call such as `app.use(…)` or `router.get(…)`. */
export interface Layer {
  method: string;
  /** Whole paths. Undefined if they are computed. */
  paths: string[] | undefined;
  prefix: string;
  handlers: Path[];
  call: Path;
  /** The calls that mount this layer's router, outermost first, and then its own call. */
  trail: Path[];
}

const APPS = /^express#$|#createMcpExpressApp$|^fastify#(?:[fF]astify)?$/;
const ROUTING = /^(?:use|all|get|post|put|patch|delete|options|head)$/;
const HARMLESS =
  /^(?:listen|set|enable|disable|locals|engine|log|close|ready|setErrorHandler|setNotFoundHandler|decorate\w*)$/;

export const makerOf = (path: Path): string =>
  is(path, 'CallExpression', 'NewExpression') ? packageNameOf(calleeOf(path)) : '';
const tidy = (path: string): string => path.replace(/\/+/g, '/').replace(/\/$/, '');

export function refuseLayer(use: Path): never {
  throw new Unproven(
    use,
    `${quoted(use)} may add routes or checks that cannot be read here. Add the new endpoint behind the same checks as the old routes.`,
    GUIDE.keys,
  );
}

function routerMadeBy(handler: Path): Path | undefined {
  const value = definitionOf(handler);
  if (makerOf(value) === 'express#Router') return value;
  const fn = isCall(value) ? functionOf(calleeOf(value)) : undefined;
  const last =
    fn && is(child(fn, 'body'), 'BlockStatement') ? children(child(fn, 'body'), 'body').at(-1) : undefined;
  const returned =
    last && is(last, 'ReturnStatement') && child(last, 'argument').node
      ? definitionOf(child(last, 'argument'))
      : undefined;
  return returned && makerOf(returned) === 'express#Router' ? returned : undefined;
}

/** `unknown` collects the uses of an app or router that are on no list. */
export function layersOf(app: Path, unknown: Path[], prefix = '', mounts: Path[] = []): Layer[] {
  return usesOf(app).flatMap((use): Layer[] => {
    const member = memberOn(use);
    const call = callOn(member);
    const method = member ? nameOf(member) : '';
    if (!call || !(ROUTING.test(method) || /^(?:addHook|register)$/.test(method))) {
      const parent = parentOf(use);
      const isServed =
        use.listKey === 'arguments' && /^https?#(?:createServer|Server)$/.test(makerOf(parent));
      const isMounted = mounts.length > 0 && parent === mounts.at(-1);
      if (!HARMLESS.test(method) && !isServed && !isMounted && !is(parent, 'ExpressionStatement'))
        unknown.push(member ?? parent);
      return [];
    }
    // A chained call would hide a route.
    if (memberOn(call)) unknown.push(call);
    const trail = [...mounts, call];
    const all = argumentsOf(call);
    const [first] = all;
    if (!first || (method === 'get' && all.length === 1)) return [];
    if (!ROUTING.test(method)) return [{ method, paths: [''], prefix, handlers: all, call, trail }];
    const given = textsOf(first);
    const hasPath =
      method !== 'use' ||
      given !== undefined ||
      !(
        isFunction(definitionOf(first)) ||
        is(definitionOf(first), 'CallExpression', 'ArrayExpression') ||
        all.length === 1
      );
    const paths = (hasPath ? given : [''])?.map((path) => tidy(prefix + path));
    const handlers = all.slice(hasPath ? 1 : 0);
    const routers =
      method === 'use' && paths?.length === 1 && mounts.length < 10 ? handlers.filter(routerMadeBy) : [];
    const own = handlers.filter((handler) => !routers.includes(handler));
    return [
      ...(own.length > 0 ? [{ method, paths, prefix, handlers: own, call, trail }] : []),
      ...routers.flatMap((router) => layersOf(routerMadeBy(router)!, unknown, paths![0], trail)),
    ];
  });
}

/** The call, then the one call of the function round it, such as `addRoutes(app)`, and so on outwards. */
function callersOf(call: Path, mayBeAsync: boolean, depth = 0): Path[] {
  const fn = functionAround(call);
  const [only, more] = fn && depth < 10 && (mayBeAsync || !isAsync(fn)) ? mentionsOf(fn) : [];
  const caller = only && !more && outer(only).key === 'callee' ? parentOf(outer(only)) : undefined;
  return [call, ...(caller ? callersOf(caller, mayBeAsync, depth + 1) : [])];
}

/** True only where the order of the two calls is certain. */
export function comesAfter(layer: Layer, other: Layer): boolean {
  const depth = layer.trail.findIndex((call, index) => call !== other.trail[index]);
  const [one, two] = [layer.trail[depth], other.trail[depth]];
  if (!one || !two) return false;
  const isLater = (a: Path, b: Path): boolean =>
    fileOf(a) === fileOf(b) && functionAround(a) === functionAround(b) && startOf(a) > startOf(b);
  return callersOf(one, true).some((a) => callersOf(two, false).some((b) => isLater(a, b)));
}

/** Whether a layer sees a path: 'maybe' for a computed path or a pattern. Express ignores case. */
export function sees({ method, paths }: Layer, target: string): boolean | 'maybe' {
  if (!paths) return 'maybe';
  const path = target.toLowerCase();
  const results = paths.map((each) => {
    const [fixed = '', pattern] = each.toLowerCase().split(/([:*{(?+[])/);
    if (pattern) return `${path}/`.startsWith(/[?+]/.test(pattern) ? fixed.slice(0, -1) : fixed) && 'maybe';
    return (
      path === fixed ||
      (!/^(?:all|get|post|put|patch|delete|options|head)$/.test(method) && path.startsWith(`${fixed}/`))
    );
  });
  return results.includes('maybe') ? 'maybe' : results.includes(true);
}

export const appsIn = (project: Project): Path[] =>
  project.expressions.filter((each) => APPS.test(makerOf(each)));

/** The whole path of the Express or Fastify route whose handler holds this code. */
export function pathOfRouteAround(code: Path): string | undefined {
  const apps = appsIn(fileOf(code).project);
  const holdsCode = ({ handlers }: Layer): boolean =>
    handlers.some((handler) => isInside(code, definitionOf(handler)));
  return apps.flatMap((app) => layersOf(app, [])).find(holdsCode)?.paths?.[0];
}
