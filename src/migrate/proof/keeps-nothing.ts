import { GUIDE } from '../result.ts';
import {
  bindingOf,
  calleeOf,
  child,
  initialValueOf,
  inner,
  is,
  isCall,
  isInside,
  methodOf,
  outer,
  rootOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf } from '../source/values.ts';
import { isLog, isPureCall, isWrite, MUTATORS, onlyReads, targetOf } from './effects.ts';
import { quoted, Unproven } from './unproven.ts';

/** A check that stores something, such as the caller's key, would let overlapping requests see each other's. */
export function checkKeepsNothing(
  code: Path,
  fn: Path,
  isLeftOut: (path: Path) => boolean,
  seen = new Set<Path>(),
): void {
  const isOwn = (target: Path): boolean => {
    const binding = bindingOf(rootOf(target));
    if (!binding || !isInside(binding.path, fn)) return false;
    const value = initialValueOf(binding);
    return is(inner(target), 'Identifier') || !value || !bindingOf(rootOf(value)) || isOwn(value);
  };
  for (const path of within(code, (each) => isLog(each) || isLeftOut(each))) {
    if (isLog(path) || isLeftOut(path)) continue;
    const target = isWrite(path)
      ? targetOf(path)
      : MUTATORS.test(methodOf(path))
        ? calleeOf(path)
        : undefined;
    const isCounter = is(path, 'UpdateExpression');
    const isIgnoredCall =
      isCall(path) &&
      is(outer(path).parentPath, 'ExpressionStatement') &&
      methodOf(path) !== '' &&
      !isOwn(calleeOf(path));
    const called = isCall(path) ? functionOf(calleeOf(path)) : undefined;
    if (
      (target && !isCounter && !isOwn(target)) ||
      (isIgnoredCall &&
        !called &&
        !isPureCall(path) &&
        !onlyReads(path) &&
        !/^verify|^(?:then|catch)$/.test(methodOf(path)))
    )
      throw new Unproven(
        path,
        `${quoted(path)} may keep something from one request for later ones. On the new endpoint, take what a tool needs from each request, and pass it to the function that builds the server.`,
        GUIDE.keys,
      );
    if (called && !seen.has(called) && seen.add(called))
      checkKeepsNothing(child(called, 'body'), called, () => false, seen);
  }
}
