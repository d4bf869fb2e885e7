// Finds the old routes among the `if` branches of a node:http request listener.
import { Guards, urlMadeFrom } from '../proof/guards.ts';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { mentionsOf } from '../source/flow.ts';
import { fileOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  callOn,
  chainOf,
  child,
  functionAround,
  initialValueOf,
  inner,
  is,
  isInside,
  isMember,
  memberOn,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  outer,
  parameterOf,
  parentOf,
  startOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, packageNameOf, textOf } from '../source/values.ts';
import {
  advertisedPathOf,
  endpointsBeside,
  forwardedTo,
  refuseMessages,
  routeOf,
  type Route,
  type Routes,
} from './routes.ts';

interface Test {
  /** The paths that pass it. `subject` is what they are compared with. */
  paths?: { path: string; isPrefix: boolean; subject: Path }[];
  method?: string;
  /** Whether it tests anything but the path and the method. */
  hasMore?: boolean;
}

/** Which part of the request an expression holds. */
function partOf(expression: Path, listener: Path, depth = 0): string | undefined {
  const value = inner(expression);
  if (!value.node || depth > 10) return undefined;
  const binding = bindingOf(value);
  if (binding) {
    if (binding === parameterOf(listener, 0)) return 'request';
    const isTakenApart =
      binding.constant &&
      is(binding.path, 'VariableDeclarator') &&
      is(child(binding.path, 'id'), 'ObjectPattern');
    const entry = isTakenApart
      ? within(child(binding.path, 'id')).find(
          (each) => is(each, 'ObjectProperty') && child(each, 'value').node === binding.identifier,
        )
      : undefined;
    if (entry) return partNamed(partOf(child(binding.path, 'init'), listener, depth + 1), nameOf(entry));
    const initial = initialValueOf(binding);
    return initial && partOf(initial, listener, depth + 1);
  }
  if (isMember(value) && nameOf(value))
    return partNamed(partOf(objectOf(value), listener, depth + 1), nameOf(value));
  const source = within(value).find((each) => each !== value && urlMadeFrom(each) === value);
  return source && partOf(source, listener, depth + 1);
}

function partNamed(owner: string | undefined, name: string): string | undefined {
  if (owner === 'request') return name === 'url' || name === 'method' ? name : undefined;
  return owner === 'url' && name === 'pathname' ? 'url' : undefined;
}

function readTest(expression: Path, listener: Path): Test {
  const test = inner(expression);
  if (operatorOf(test) === '&&')
    return { ...readTest(child(test, 'left'), listener), ...readTest(child(test, 'right'), listener) };
  if (operatorOf(test) === '||') {
    const sides = [child(test, 'left'), child(test, 'right')].map((side) => readTest(side, listener));
    const arePaths = sides.every(({ paths, method, hasMore }) => paths && !method && !hasMore);
    return arePaths ? { paths: sides.flatMap(({ paths }) => paths!) } : { hasMore: true };
  }
  const isPrefix = methodOf(test) === 'startsWith';
  if (!isPrefix && !/^===?$/.test(operatorOf(test)))
    return partOf(test, listener) === 'url' ? {} : { hasMore: true };
  const subject = isPrefix ? objectOf(calleeOf(test)) : child(test, 'left');
  const part = partOf(subject, listener);
  const text = textOf(isPrefix ? argumentsOf(test)[0] : child(test, 'right'));
  if (text !== undefined && part === 'url')
    return {
      paths: [{ path: text.replace(/\?.*/, ''), isPrefix, subject }],
      ...(/\?(?!$|sessionId=?$)/.test(text) && { hasMore: true }),
    };
  return text !== undefined && part === 'method' ? { method: text } : { hasMore: true };
}

const chainStart = (branch: Path): Path =>
  branch.key === 'alternate' ? chainStart(parentOf(branch)) : branch;

function isListener(fn: Path, depth = 0): boolean {
  const [mention, more] = mentionsOf(fn);
  if (!mention || more) return false;
  const bound = callOn(memberOn(mention));
  const use = outer(bound && methodOf(bound) === 'bind' ? bound : mention);
  const call = parentOf(use);
  if (use.listKey === 'arguments')
    return (
      /^https?#createServer$/.test(packageNameOf(calleeOf(call))) ||
      (methodOf(call) === 'on' && textOf(argumentsOf(call)[0]) === 'request')
    );
  const caller = functionAround(use);
  return Boolean(caller && depth < 3 && forwardedTo(routeOf(caller)) === fn && isListener(caller, depth + 1));
}

const matches = ({ paths = [] }: Test, target: string): boolean =>
  paths.some(({ path, isPrefix }) => (isPrefix ? target.startsWith(path) : target === path));

/** Undefined if the transport is not made in a branch of a node:http request listener. */
export function findHttpRoutes(creation: Path, posts: Path[]): Routes | undefined {
  const maker = functionAround(creation);
  const listener = [maker, ...(maker ? mentionsOf(maker).map(functionAround) : [])].find(
    (fn) => fn && isListener(fn),
  );
  if (!listener || fileOf(listener) !== fileOf(creation)) return undefined;

  const tests = new Map(
    within(listener)
      .filter((each) => is(each, 'IfStatement'))
      .map((branch) => [branch, readTest(child(branch, 'test'), listener)]),
  );
  const routeIn = (branch: Path): Route => {
    const own = { handler: listener, body: child(branch, 'consequent') };
    const next = forwardedTo(own);
    return next ? routeOf(next, true) : own;
  };
  const branches = [...tests.keys()].filter((branch) => tests.get(branch)!.paths);
  const branchOf = (code: Path): Path | undefined =>
    branches.findLast((branch) => isInside(code, routeIn(branch).body));
  const advertised = advertisedPathOf(creation);
  const [post, secondPost] = posts;
  const stream = branchOf(creation);
  const messages = post
    ? branchOf(post)
    : branches.find(
        (branch) =>
          branch !== stream &&
          tests.get(branch)!.method !== 'GET' &&
          matches(tests.get(branch)!, advertised ?? ''),
      );
  if (secondPost || (!messages && (post || !advertised))) refuseMessages(secondPost ?? post ?? creation);
  const old = messages ? [stream, messages] : [stream];
  const unclear = old.findIndex(
    (branch) => !branch || tests.get(branch)!.hasMore || !is(child(branch, 'consequent'), 'BlockStatement'),
  );
  if (!stream || unclear >= 0 || routeIn(stream).handler !== maker)
    throw new Unproven(
      (unclear === 1 && (post ?? messages)) || creation,
      'The test that leads to this line is more than a fixed path and a method. Add a branch for the new endpoint behind the same checks.',
      GUIDE.frameworks,
    );
  const [first, last = first] = (old as Path[]).sort((a, b) => startOf(a) - startOf(b)) as [Path, Path?];
  if (
    stream === messages ||
    chainStart(first).parentPath !== chainStart(last).parentPath ||
    !chainStart(last).inList
  )
    throw new Unproven(
      last,
      'The two old routes are not side by side. Add a branch for the new endpoint where it passes the checks of both.',
      GUIDE.frameworks,
    );

  const [messageTest] = (messages && tests.get(messages)!.paths) ?? [];
  const messagePath = messageTest?.path ?? advertised!;
  const oldPaths = [tests.get(stream)!.paths![0]!.path, messagePath];
  const texts = new Set(
    within(listener).map((each) => (is(each, 'StringLiteral') ? textOf(each) : undefined)),
  );
  const endpoint = endpointsBeside(oldPaths[0]!, stream).find(
    (path) =>
      path !== messagePath && !texts.has(path) && ![...tests.values()].some((test) => matches(test, path)),
  );
  if (!endpoint)
    throw new Unproven(
      last,
      'The usual paths for the new endpoint are taken. Choose another, and add a branch for it here.',
      GUIDE.frameworks,
    );

  const guards = new Guards([oldPaths[0]!, endpoint], [messagePath]);
  const isOtherRoute = (branch: Path): boolean => {
    const test = tests.get(branch);
    return branch === first || (test?.paths !== undefined && !oldPaths.some((path) => matches(test, path)));
  };
  const isLeftOut = (path: Path): boolean =>
    isInside(path, listener) &&
    (startOf(path) >= startOf(last) ||
      ((path.key === 'test' || path.key === 'consequent') && isOtherRoute(parentOf(path))));
  guards.checkCode([child(listener, 'body')], listener, isLeftOut);

  return {
    framework: 'http',
    stream: routeIn(stream),
    messages: messages && routeIn(messages),
    post,
    messagePath,
    wholeUrlTest:
      messageTest && !messageTest.isPrefix && chainOf(definitionOf(messageTest.subject)).endsWith('.url')
        ? messageTest.subject
        : undefined,
    router: listener,
    first: chainStart(first),
    last,
    endpoint,
    localPath: endpoint,
    mounted: [],
    listed: [],
    wrappers: [],
    parsed: { endpoint: false, messages: false },
    preflightFollows: false,
    guards,
  };
}
