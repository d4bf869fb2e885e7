// How a route reads a session id from a request.
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  children,
  initialValueOf,
  inner,
  is,
  isMember,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, textOf } from '../source/values.ts';

/** The name under which this code reads something from a request's query, headers, path or body. */
function entryRead(path: Path): { from: string; name: string } | undefined {
  const sourceNamed = (owner: Path): string => `${chainOf(owner)} ${chainOf(definitionOf(owner))}`;
  if (isMember(path)) return { from: sourceNamed(objectOf(path)), name: nameOf(path) };
  if (/^(?:get|header)$/.test(methodOf(path)))
    return { from: `${sourceNamed(objectOf(calleeOf(path)))} get`, name: textOf(argumentsOf(path)[0]) ?? '' };
  const pattern = is(path, 'VariableDeclarator') ? child(path, 'id') : undefined;
  const [only, more] = pattern && is(pattern, 'ObjectPattern') ? children(pattern, 'properties') : [];
  return only && !more && child(path, 'init').node
    ? { from: sourceNamed(child(path, 'init')), name: nameOf(only) }
    : undefined;
}

/** Whether this reads what a server may have chosen to call its session id. */
export function readsAnyId(path: Path): boolean {
  if (!is(path, 'MemberExpression', 'CallExpression', 'VariableDeclarator')) return false;
  const { from = '', name = '' } = entryRead(path) ?? {};
  return (
    /^(?:x-)?(?:mcp-)?(?:session|connection)[-_]?id$/i.test(name) &&
    /query|headers|params|body| get$/i.test(from)
  );
}

/** Follows constants, and choices such as `id ? table[id] : undefined` that test only their own parts. */
export function valueOf(path: Path, depth = 0): Path {
  const value = inner(path);
  const namesIn = (key: string): string[] => within(child(value, key)).map(nameOf);
  const testsOnlyItself =
    is(value, 'ConditionalExpression') &&
    namesIn('test').every((name) => ['', 'Array', 'isArray', ...namesIn('consequent')].includes(name));
  const next = testsOnlyItself
    ? child(value, 'consequent')
    : is(value, 'Identifier') && initialValueOf(bindingOf(value));
  return next && depth < 10 ? valueOf(next, depth + 1) : value;
}

/** Whether this is the `sessionId` parameter, which the SDK has each client send. */
export function isRequestedId(key: Path): boolean {
  const value = valueOf(key);
  if (/^(?:\|\||\?\?)$/.test(operatorOf(value))) {
    const left = valueOf(child(value, 'left'));
    return isRequestedId(left) || (readsAnyId(left) && isRequestedId(child(value, 'right')));
  }
  if (chainOf(value) === 'String()') return argumentsOf(value).some(isRequestedId);
  if (methodOf(value) === 'toString') return isRequestedId(objectOf(calleeOf(value)));
  const { from = '', name } = entryRead(bindingOf(value)?.path ?? value) ?? {};
  return name === 'sessionId' && /query|searchParams|params get$/i.test(from);
}
