// Whether a variable that is made along with a server holds something that changes afterwards.
import type { Binding } from '@babel/traverse';
import { GUIDE } from '../result.ts';
import { fieldOf, isField } from '../source/classes.ts';
import { calleesOf, occasionsOf, readsOf, usesOf } from '../source/flow.ts';
import { referencesTo } from '../source/modules.ts';
import {
  argumentsOf,
  calleeOf,
  callOn,
  child,
  children,
  declaredBy,
  inner,
  is,
  isCall,
  isFunction,
  isInside,
  memberOn,
  methodOf,
  nameOf,
  outer,
  parentOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, packageNameOf, readsOfArgument } from '../source/values.ts';
import { isLog, isPureCall, isSchema, isWrite, LOOPS, MUTATORS, targetOf } from './effects.ts';
import type { Building } from './repeatable.ts';
import { Unproven } from './unproven.ts';

function isLoopBody(fn: Path): boolean {
  return fn.listKey === 'arguments' && LOOPS.test(methodOf(parentOf(fn)));
}

/** A function that runs later, such as a tool's handler. */
export const isDeferred = (path: Path): boolean => isFunction(path) && !isLoopBody(path);

/** Whether the object that is read here may be changed through this read. `strict` distrusts unknown functions. */
export function mayChange(read: Path, strict: boolean, seen = new Set<Path>()): boolean {
  if (seen.has(read)) return false;
  seen.add(read);
  const value = outer(read);
  const parent = parentOf(value);
  const anyOf = (reads: Path[]): boolean => reads.some((each) => mayChange(each, strict, seen));
  const through = (pattern: Path): boolean =>
    anyOf(declaredBy(pattern).flatMap((binding) => referencesTo(binding)));
  if (isWrite(parent)) {
    if (targetOf(parent) === value) return true;
    const field = is(parent, 'AssignmentExpression') ? fieldOf(targetOf(parent)) : undefined;
    return field ? readsOf(field).some((each) => mayChange(each, true, seen)) : strict;
  }
  const member = memberOn(value);
  const call = callOn(member);
  if (member && call) {
    const method = nameOf(member);
    if (
      MUTATORS.test(method) ||
      (strict && !isPureCall(call) && !/^(?:get|parse|safeParse|test)$/.test(method))
    )
      return true;
    const callbacks = argumentsOf(call).flatMap((each) => functionOf(each) ?? []);
    return callbacks.some((fn) => children(fn, 'params').some(through)) || anyOf([call]);
  }
  if (member) return anyOf([member]);
  if (value.key === 'init') return through(parent);
  if (is(parent, 'ForOfStatement')) return through(child(parent, 'left'));
  if (
    is(
      parent,
      'LogicalExpression',
      'ConditionalExpression',
      'SpreadElement',
      'ArrayExpression',
      'ObjectExpression',
      'ObjectProperty',
    )
  )
    return anyOf([parent]);
  if (is(parent, 'ReturnStatement') || value.key === 'body') {
    // What a helper returns can be changed by its caller. What a handler returns goes to the client.
    const fn = value.getFunctionParent() as Path | null;
    return strict && fn?.listKey !== 'arguments';
  }
  if (value.listKey !== 'arguments' || isLog(parent)) return false;
  if (isPureCall(parent)) return /^(?:values|entries|from)$/.test(methodOf(parent)) && anyOf([parent]);
  const reads = readsOfArgument(value);
  // A class may keep its argument in a field, and a method may be any of several.
  if (!reads && calleesOf(parent).length > 0)
    return usesOf(value).some((use) => use === value || mayChange(use, true, seen));
  return reads ? anyOf(reads) : strict || methodOf(parent) === 'assign';
}

/** Clients of web APIs, which open nothing when they are made, and keep nothing between calls. */
const HTTP_CLIENTS =
  /^(?:axios#create|(?:octokit|@octokit\/rest)#Octokit|@slack\/web-api#WebClient|@notionhq\/client#Client|openai#(?:OpenAI)?|@anthropic-ai\/sdk#(?:Anthropic)?)$/;
export const isHttpClient = (value: Path): boolean =>
  is(value, 'CallExpression', 'NewExpression') && HTTP_CLIENTS.test(packageNameOf(calleeOf(value)));

/** For a `new`, the project's own class, if it extends no other. */
export function ownClassOf(value: Path): Path | undefined {
  const owner = is(value, 'NewExpression') ? definitionOf(calleeOf(value)) : undefined;
  return owner?.isClass() && !child(owner, 'superClass').node ? owner : undefined;
}

/** Whether this is `x.a.b = …`, or a change to a client's settings. */
function isSetThrough(use: Path): boolean {
  const member = memberOn(use);
  if (member) return /^(?:defaults|interceptors)$/.test(nameOf(member)) || isSetThrough(member);
  return isWrite(parentOf(use)) && targetOf(parentOf(use)) === use;
}

/** Whether the expression can make a new object, as opposed to naming one that lives elsewhere. */
export function makesObject(value: Path): boolean {
  if (isSchema(value) || isHttpClient(value) || ownClassOf(value)) return false;
  return within(value, isFunction).some(
    (each) =>
      is(each, 'ObjectExpression', 'ArrayExpression', 'NewExpression') ||
      (isCall(each) && (!isPureCall(each) || methodOf(each) === 'split')),
  );
}

/** Whether this is `list.push(…)` or `table[key] = …`. */
function isFilledHere(use: Path): boolean {
  const member = memberOn(use);
  return Boolean(
    member && (outer(member).key === 'left' || (callOn(member) && MUTATORS.test(nameOf(member)))),
  );
}

export function checkHoldsNoState(binding: Binding, value: Path | undefined, building: Building): void {
  const home = binding.path.findParent(isDeferred);
  const making = isField(binding) ? occasionsOf(building.server.made) : [];
  const isLater = (use: Path): boolean =>
    isField(binding)
      ? occasionsOf(use).some((occasion) => !making.includes(occasion))
      : use.findParent(isDeferred) !== home;
  if (building.server.holders.has(binding)) return;
  const changesLater = (use: Path): boolean => isLater(use) && mayChange(use, true);
  // The object may also reach a handler under another name, or as the argument of a helper.
  const reachesChange = (use: Path): boolean =>
    changesLater(use) || (!isLater(use) && !isFilledHere(use) && mayChange(use, false));
  const holdsObject = (value?.node && makesObject(value)) || (!binding.constant && binding.kind !== 'param');
  // A class of the project's own has its fields checked where it is made.
  const isClient = value?.node && (isHttpClient(inner(value)) || ownClassOf(inner(value)));
  const reads = readsOf(binding);
  const isState =
    binding.constantViolations.some(isLater) ||
    (holdsObject && reads.some(reachesChange)) ||
    (isClient &&
      reads
        .flatMap(usesOf)
        .some((use) => (isLater(use) || !isInside(use, binding.scope.path)) && isSetThrough(use)));
  if (!isState) return;
  const { name } = binding.identifier;
  throw new Unproven(
    is(binding.path, 'ClassBody') ? (binding.constantViolations[0] ?? value ?? binding.path) : binding.path,
    `\`${name}\` holds state for one connection, which a stateless endpoint would lose after each request. If clients may share it, move it to the top of the module. If not, use sessions.`,
    GUIDE.sessions,
  );
}
