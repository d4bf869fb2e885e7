// How an old POST route may read its message, and answer it.
import { onlyReads, targetOf } from '../proof/effects.ts';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  inner,
  is,
  isCall,
  isFunction,
  isInside,
  methodOf,
  nameOf,
  operatorOf,
  parameterOf,
  rootOf,
  statementsOf,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf } from '../source/values.ts';
import { isAboutCaller } from './kept.ts';
import type { Route } from './routes.ts';
import { valueOf } from './session-id.ts';

export function checkHandsOnAsItIs(post: Path): void {
  const [message, ...rest] = argumentsOf(post).slice(methodOf(post) === 'handleMessage' ? 0 : 2);
  const value = message && valueOf(message);
  const isAsSent = !value || /^\w+\.body$/.test(chainOf(value)) || parsesText(value);
  if (rest.length > 0 || !isAsSent || !argumentsOf(post).every((each) => onlyReads(each) || parsesText(each)))
    throw new Unproven(
      post,
      'This route changes the message before it hands it on. Do the same on the new endpoint.',
      GUIDE.stateless,
    );
}

/** Whether this is `JSON.parse(body)`, of text that the route has read for itself. */
export function parsesText(value: Path): boolean {
  const [text] = chainOf(value) === 'JSON.parse()' ? argumentsOf(inner(value)) : [];
  const source = text && valueOf(text);
  if (!source) return false;
  return (
    chainOf(source) === 'Buffer.concat().toString()' ||
    bindingOf(source)?.constantViolations.some((write) => operatorOf(write) === '+=') === true
  );
}

/** Whether this is like `(chunk) => { body += chunk; }`. */
export function onlyCollects(callback: Path, { body }: Route): boolean {
  const [only, more] = isFunction(callback) ? statementsOf(child(callback, 'body')) : [];
  const value =
    only && !more ? inner(is(only, 'ExpressionStatement') ? child(only, 'expression') : only) : undefined;
  if (!value || (operatorOf(value) !== '+=' && methodOf(value) !== 'push')) return false;
  const [target, added] = isCall(value)
    ? [rootOf(value), argumentsOf(value)[0]!]
    : [targetOf(value), child(value, 'right')];
  const store = bindingOf(target);
  return Boolean(store && isInside(store.path, body) && /^\w+(?:\.toString\(\))?$/.test(chainOf(added)));
}

/** Whether this is like `sendError(res, 404)`, of a function that uses nothing but its parameters. */
export function onlyAnswers(call: Path, { handler }: Route): boolean {
  const fn = functionOf(calleeOf(call));
  const [first, ...rest] = argumentsOf(call);
  if (
    !fn ||
    !first ||
    bindingOf(first) !== parameterOf(handler, 1) ||
    rest.some((each) => isAboutCaller(each, handler))
  )
    return false;
  const isDecided = within(fn).some((each) => each.key === 'test' && !/headersSent/.test(sourceOf(each)));
  return (
    !isDecided &&
    variablesIn(fn).every((each) =>
      bindingOf(each) ? isInside(bindingOf(each)!.path, fn) : nameOf(each) === 'JSON',
    )
  );
}
