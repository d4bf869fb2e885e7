// Finds the old routes of an Express or Fastify app, and everything that a request passes on its way to them.
import { Guards } from '../proof/guards.ts';
import { checkMiddleware, checkWrapper, isParsedBy } from '../proof/middleware.ts';
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { fileOf, sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  functionAround,
  is,
  isCall,
  isInside,
  objectOf,
  parameterOf,
  parentOf,
  startOf,
  type Path,
} from '../source/syntax.ts';
import { functionOf } from '../source/values.ts';
import { checkFastifyLayer, checkFastifyOptions } from './fastify.ts';
import { appsIn, comesAfter, layersOf, makerOf, refuseLayer, sees, type Layer } from './layers.ts';
import {
  advertisedPathOf,
  checkCanMove,
  endpointsBeside,
  forwardedTo,
  refuseMessages,
  routeOf,
  type Route,
  type Routes,
} from './routes.ts';

const distinct = (paths: Path[]): Path[] => [
  ...new Map(paths.map((path) => [sourceOf(path), path])).values(),
];

/** A route's handler, inside any wrappers such as `withAuth(…)`, and behind a function that only calls it. */
function unwrap({ handlers }: Layer): { route?: Route; wrappers: Path[] } {
  const wrappers: Path[] = [];
  let handler = handlers.at(-1);
  while (handler && !functionOf(handler) && isCall(handler) && argumentsOf(handler).length === 1) {
    wrappers.push(calleeOf(handler));
    [handler] = argumentsOf(handler);
  }
  const fn = handler && functionOf(handler);
  const next = fn && forwardedTo(routeOf(fn));
  return { route: next ? routeOf(next, true) : fn && routeOf(fn, wrappers.length > 0), wrappers };
}

/** Undefined if the transport is not made in a GET route of an app. */
export function findRouterRoutes(creation: Path, posts: Path[]): Routes | undefined {
  for (const app of appsIn(fileOf(creation).project)) {
    const unknown: Path[] = [];
    const layers = layersOf(app, unknown);
    const holds = (layer: Layer, code: Path): boolean => {
      const { route } = unwrap(layer);
      return Boolean(route && isInside(code, route.body));
    };
    const [stream, ...aliases] = layers.filter((layer) => holds(layer, creation));
    if (stream?.method !== 'get' || unwrap(stream).route!.handler !== functionAround(creation)) continue;
    const passed = ({ handlers }: Layer): string => String(handlers.map(sourceOf));
    const [extra] = [
      ...unknown,
      ...aliases.filter((alias) => passed(alias) !== passed(stream)).map(({ call }) => call),
    ];
    if (extra) refuseLayer(extra);

    const advertised = advertisedPathOf(creation);
    const postRoutes = layers.filter((layer) => /^(?:post|all)$/.test(layer.method) && unwrap(layer).route);
    const handing = postRoutes.filter((layer) => posts.some((post) => holds(layer, post)));
    const isAdvertised = (layer: Layer): boolean =>
      advertised !== undefined && sees(layer, advertised) === true;
    // Behind a proxy or on a router, the advertised path may differ in its folder.
    const isAlike = ({ paths }: Layer): boolean =>
      !advertised ||
      Boolean(paths?.some((path) => path.endsWith(advertised.slice(advertised.lastIndexOf('/')))));
    const messages =
      posts.length > 0
        ? (handing.find(isAdvertised) ?? (handing.length === 1 ? handing.find(isAlike) : undefined))
        : postRoutes.findLast(isAdvertised);
    if (!messages && (posts.length > 0 || !advertised?.startsWith(`${stream.prefix}/`)))
      refuseMessages(posts[0] ?? creation);
    const [post, second] = posts.filter((each) => holds(messages!, each));
    if (second) refuseMessages(second);
    return { ...describe(app, layers, stream, messages, advertised), post };
  }
  return undefined;
}

function describe(
  app: Path,
  layers: Layer[],
  stream: Layer,
  messages: Layer | undefined,
  advertised = '',
): Routes {
  const framework = makerOf(app).startsWith('fastify') ? 'fastify' : 'express';
  const routerOf = ({ call }: Layer): Path => objectOf(calleeOf(call));
  const isBeside = (layer: Layer): boolean =>
    is(layer.call.parentPath, 'ExpressionStatement') &&
    parentOf(layer.call).parentPath === parentOf(stream.call).parentPath &&
    bindingOf(routerOf(layer)) === bindingOf(routerOf(stream));
  const old = messages ? [stream, messages] : [stream];
  // The new endpoint goes after both old routes if they are side by side, and otherwise after the stream's.
  const [first = stream, last = first] = old
    .filter(isBeside)
    .sort((a, b) => startOf(a.call) - startOf(b.call));
  const anchor = parentOf(last.call);
  if (!isBeside(stream) || !anchor.inList || fileOf(unwrap(stream).route!.handler) !== fileOf(anchor))
    throw new Unproven(
      stream.call,
      'This route and its handler are not plain statements of one file. Add the new endpoint where it passes the checks of both old routes.',
      GUIDE.stateless,
    );
  for (const layer of old) {
    // The stream hands out the POST's path, so a session id in that path is no secret.
    const isFixed = (path: string): boolean =>
      sees(layer, path) === true || (layer === messages && /^[\w/-]*\/:(?:session|connection)Id$/.test(path));
    if (!layer.paths?.every(isFixed))
      throw new Unproven(
        layer.call,
        'The path of this route is computed or has a parameter, so it may be a secret or carry a value. Choose a path for the new endpoint that is as well protected.',
        GUIDE.keys,
      );
  }
  const streamPath = stream.paths![0]!;
  const messagePath = messages && sees(messages, advertised) !== true ? messages.paths![0]! : advertised;
  const others = layers.filter((layer) => !old.includes(layer));
  // Fastify's hooks apply whatever their order.
  const earlier = others.filter(
    (layer) => framework === 'fastify' || !old.every((route) => comesAfter(layer, route)),
  );
  const seesOld = (layer: Layer): boolean =>
    (!/^(?:post|put|patch|delete|options|head)$/.test(layer.method) && sees(layer, streamPath) !== false) ||
    (!/^(?:get|put|patch|delete|options|head)$/.test(layer.method) && sees(layer, messagePath) !== false);
  const isTaken = (path: string): boolean =>
    [messagePath, ...old.flatMap(({ paths }) => paths!)].includes(path) ||
    others.some(
      (layer) =>
        sees(layer, path) === true &&
        !(layer.method === 'options' || (seesOld(layer) && !/^(?:get|post|all)$/.test(layer.method))),
    );
  const beside = endpointsBeside(streamPath.slice(stream.prefix.length), stream.call);
  // On a router that is mounted at /mcp, the endpoint is the router's root.
  const candidates = stream.prefix.endsWith('/mcp') && beside[0] === '/mcp' ? ['', ...beside] : beside;
  const localPath = candidates.find((path) => !isTaken(stream.prefix + path));
  if (localPath === undefined)
    throw new Unproven(
      last.call,
      'The usual paths for the new endpoint are taken. Choose another, and add the endpoint beside this route.',
      GUIDE.stateless,
    );
  const endpoint = stream.prefix + localPath;

  // Within a router, `req.path` lacks the prefix, so a test must hold with and without it.
  const prefixes = new Set([
    '',
    ...earlier.filter(seesOld).flatMap(({ paths }) => paths ?? []),
    stream.prefix,
  ]);
  const forms = (paths: string[]): string[] =>
    [...prefixes].flatMap((prefix) =>
      paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length) || '/'),
    );
  const guards = new Guards(forms([streamPath, endpoint]), forms([messagePath]));
  const mounted: Path[] = [];
  const shared: Path[] = [];
  for (const layer of earlier) {
    const isEverywhere = layer.method === 'use' && layer.paths?.every((path) => path === '*');
    const reach = isEverywhere || sees(layer, endpoint);
    if (!seesOld(layer) && (reach === false || /^(?:put|patch|delete|options|head)$/.test(layer.method)))
      continue;
    if (/^(?:addHook|register)$/.test(layer.method)) checkFastifyLayer(layer, guards);
    else if (framework === 'fastify' && layer.method !== 'use') continue;
    else if (
      reach === true &&
      layer.method === 'use' &&
      (isBeside(messages ?? stream) || comesAfter(stream, layer))
    )
      shared.push(...layer.handlers);
    else if (
      reach === false &&
      isBeside(layer) &&
      layer.handlers.every((handler) => !functionOf(handler) || parameterOf(functionOf(handler)!, 2)) &&
      ![streamPath, messagePath].some((path) => sees(layer, path) === 'maybe')
    )
      mounted.push(...layer.handlers);
    else
      throw new Unproven(
        layer.call,
        `${quoted(layer.call)} may guard the old routes and not the new endpoint, or answer in its place. Add the new endpoint behind the same checks as the old routes.`,
        GUIDE.keys,
      );
  }
  const listed = distinct(old.flatMap(({ handlers }) => handlers.slice(0, -1)));
  const wrappers = distinct(old.flatMap((layer) => unwrap(layer).wrappers));
  for (const middleware of [...shared, ...mounted, ...(framework === 'express' ? listed : [])])
    checkMiddleware(middleware, guards);
  for (const wrapper of wrappers) checkWrapper(wrapper, guards);
  if (framework === 'fastify') checkFastifyOptions(listed, guards);
  checkCanMove([...mounted, ...listed, ...wrappers], anchor);

  const alwaysParsed = framework === 'fastify' || makerOf(app).endsWith('ExpressApp');
  const beforeMessages = earlier.filter(
    (layer) =>
      layer.method === 'use' &&
      sees(layer, messagePath) === true &&
      (!messages || comesAfter(messages, layer)),
  );
  return {
    framework,
    stream: unwrap(stream).route!,
    messages: messages && unwrap(messages).route,
    messagePath: messagePath.slice(stream.prefix.length),
    first: parentOf(first.call),
    last: anchor,
    endpoint,
    localPath: localPath || '/',
    router: routerOf(stream),
    mounted: distinct(mounted),
    listed,
    wrappers,
    parsed: {
      endpoint: alwaysParsed || isParsedBy([...shared, ...mounted, ...listed]),
      messages:
        alwaysParsed ||
        isParsedBy([
          ...beforeMessages.flatMap(({ handlers }) => handlers),
          ...(messages?.handlers.slice(0, -1) ?? []),
        ]),
    },
    preflightFollows: others.some((layer) => layer.method === 'options' && !earlier.includes(layer)),
    guards,
  };
}
