import { isLog, onlyReads } from '../proof/effects.ts';
import { Guards } from '../proof/guards.ts';
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { classAround, isField } from '../source/classes.ts';
import { fileOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  child,
  inner,
  is,
  isCall,
  isInside,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  parameterOf,
  statementsOf,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, textOf } from '../source/values.ts';

export interface Route {
  /** The function that receives the request and the response. */
  handler: Path;
  /** The code that serves this route: the function's body, or one branch of it. */
  body: Path;
  /** Whether another function calls the handler, and may catch what it throws. */
  isWrapped?: boolean;
}

/** The two HTTP+SSE routes, and what the new endpoint needs in order to stand behind the same checks. */
export interface Routes {
  framework: 'express' | 'fastify' | 'http';
  stream: Route;
  /** Some servers have no POST route, or one that never hands the message to the transport. */
  messages?: Route;
  post?: Path;
  /** The path of the POST route, or of the one that is missing, on its own router. */
  messagePath: string;
  /** The `req.url` of a test such as `req.url === '/messages'`, which fails for every POST that has a session id. */
  wholeUrlTest?: Path;
  /** The statement of the earlier route, and of the later one, beside which the new endpoint goes. */
  first: Path;
  last: Path;
  /** The new endpoint's whole path, and its path on its own router. */
  endpoint: string;
  localPath: string;
  /** The app or router, or the request listener of node:http. */
  router: Path;
  /** What is mounted on the old paths, and what is listed in the old routes. */
  mounted: Path[];
  listed: Path[];
  /** The functions round the old handlers, such as `withAuth` in `withAuth(handler)`. */
  wrappers: Path[];
  /** Whether the body has been parsed before the new endpoint, and before the old POST route. */
  parsed: { endpoint: boolean; messages: boolean };
  /** Whether something further down may answer a CORS preflight. */
  preflightFollows: boolean;
  guards: Guards;
}

const ORDINARY_NAME = /^(?:|sse|mcp|events?|stream|connect|mcp[-_]?sse|sse[-_]?mcp)$/i;

/** Paths for the new endpoint, best first. They stay in the stream's folder, which a proxy may guard. */
export function endpointsBeside(streamPath: string, route: Path): string[] {
  const parts = streamPath.replace(/\/$/, '').split('/');
  if (!ORDINARY_NAME.test(parts.pop()!) || !/^[\w/.-]*$/.test(streamPath))
    throw new Unproven(
      route,
      'The path of this route may itself be a secret, or carry a value. Choose a path for the new endpoint that is as well protected.',
      GUIDE.keys,
    );
  const folder = parts.join('/');
  return [folder.endsWith('/mcp') ? folder : `${folder}/mcp`, `${folder}/streamable-http`];
}

/** Throws unless code that is copied to `place` would name the same variables there. */
export function checkCanMove(code: Path[], place: Path, alsoKnown: Path[] = []): void {
  const selves = code.flatMap((part) => within(part).filter((each) => is(each, 'ThisExpression')));
  for (const variable of [...code.flatMap((part) => variablesIn(part)), ...selves]) {
    const binding = bindingOf(variable);
    if (isField(binding)) continue;
    if (
      is(variable, 'ThisExpression') &&
      classAround(variable) &&
      classAround(variable) === classAround(place)
    )
      continue;
    if (binding && [...code, ...alsoKnown].some((part) => isInside(binding.path, part))) continue;
    if (
      is(variable, 'Identifier') &&
      fileOf(variable) === fileOf(place) &&
      place.parentPath!.scope.getBinding(nameOf(variable)) === binding
    )
      continue;
    throw new Unproven(
      variable,
      `This code uses ${quoted(variable)}, which belongs to one connection or is out of the new endpoint's reach. On the new endpoint, take it from each request, and pass it to the function that builds the server.`,
      GUIDE.keys,
    );
  }
}

/** The path to which the transport tells its clients to POST, if it is fixed. */
export function advertisedPathOf(creation: Path): string | undefined {
  const path = argumentsOf(creation)[0] && definitionOf(argumentsOf(creation)[0]!);
  const beforeQuery = path?.isTemplateLiteral()
    ? /.*\?/.exec(path.node.quasis[0]!.value.raw)?.[0]
    : undefined;
  return /^\/[^?]*/.exec(beforeQuery ?? textOf(path) ?? '')?.[0];
}

/** The project's function to which this code, logs aside, does nothing but hand the request and the response. */
export function forwardedTo({ body, handler }: Route): Path | undefined {
  const valueOf = (statement: Path): Path =>
    statement.isStatement()
      ? child(statement, is(statement, 'ReturnStatement') ? 'argument' : 'expression')
      : statement;
  const [only, ...more] = statementsOf(body).filter((statement) => {
    const value = valueOf(statement);
    const isLast = statement === statementsOf(body).at(-1);
    return value.node
      ? !(isLog(inner(value)) && onlyReads(value))
      : !(isLast && is(statement, 'ReturnStatement'));
  });
  if (!only || more.length > 0 || !valueOf(only).node) return undefined;
  let call = inner(valueOf(only));
  if (operatorOf(call) === 'void') call = inner(child(call, 'argument'));
  if (methodOf(call) === 'catch') call = objectOf(calleeOf(call));
  const given = isCall(call) ? argumentsOf(call) : [];
  const handsOn =
    given.every((each) => is(each, 'Identifier')) &&
    [0, 1].every((index) => given[index] && bindingOf(given[index]) === parameterOf(handler, index));
  return handsOn ? functionOf(calleeOf(call)) : undefined;
}

export const routeOf = (handler: Path, isWrapped = false): Route => ({
  handler,
  body: child(handler, 'body'),
  isWrapped,
});

export function refuseMessages(at: Path): never {
  throw new Unproven(
    at,
    "POSTs may not reach the transport of the client that sent them. Store each transport under `transport.sessionId`, look it up by the request's `sessionId` parameter, and call its `handlePostMessage`.",
    GUIDE.factory,
  );
}

export function parameterNames({ handler }: Route): [string, string] {
  const [request, response] = [0, 1].map((index) => parameterOf(handler, index)?.identifier.name);
  if (!request || !response)
    throw new Unproven(
      handler,
      'Give this handler plain parameters for the request and the response, and run this command again.',
      GUIDE.stateless,
    );
  return [request, response];
}

/** What new code calls the request and the response. */
export function requestNames({ framework, router }: Routes): [string, string] {
  if (framework === 'http') return parameterNames(routeOf(router));
  return framework === 'fastify' ? ['request', 'reply'] : ['req', 'res'];
}
