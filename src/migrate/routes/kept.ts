// What the old routes keep between requests, and who else may look at it.
import type { Binding } from '@babel/traverse';
import { failsIfMissing, isInLog, isWrite, onlyReads, targetOf } from '../proof/effects.ts';
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { isField } from '../source/classes.ts';
import { occasionsOf } from '../source/flow.ts';
import { variableOf } from '../source/modules.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  children,
  functionAround,
  inner,
  is,
  isCall,
  isInside,
  isMember,
  memberOn,
  methodOf,
  nameOf,
  objectOf,
  outer,
  parameterOf,
  parentOf,
  rootOf,
  statementAround,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf } from '../source/values.ts';
import type { Route } from './routes.ts';
import { readsAnyId, valueOf } from './session-id.ts';

export interface Kept {
  /** The variables in which the old routes keep connections, and the expressions that put one there. */
  tables: Set<Binding>;
  stores: Set<Path>;
  /** The other variables that only the old routes keep, such as a count. */
  notes: Set<Binding>;
}

export const CHANGES = /^(?:set|add|push|delete|splice|clear)$/;

/** For `a[key] = value` or `a.set(key, value)`, and whatever else changes `a`. */
export function changeAt(path: Path): { target: Path; key?: Path; value?: Path } | undefined {
  if (CHANGES.test(methodOf(path))) {
    const given = /^(?:set|add|push)$/.test(methodOf(path)) ? argumentsOf(path) : [];
    return { target: objectOf(calleeOf(path)), key: given.at(-2), value: given.at(-1) };
  }
  if (!isWrite(path)) return undefined;
  const target = inner(targetOf(path));
  const value = is(path, 'AssignmentExpression') ? inner(child(path, 'right')) : undefined;
  return isMember(target) && !nameOf(target)
    ? { target: objectOf(target), key: child(target, 'property'), value }
    : { target, value };
}

function isEmpty(value: Path): boolean {
  if (!is(value, 'ObjectExpression'))
    return /^(?:new\w+(?:<.*>)?\(\)|Object\.create\(null\)|\[\]|0|false|null|undefined)$/.test(
      sourceOf(value).replace(/\s/g, ''),
    );
  return children(value, 'properties').every(
    (entry) => is(entry, 'ObjectProperty') && isEmpty(inner(child(entry, 'value'))),
  );
}

/** Outside the old routes, what they keep may be counted, listed or closed. A tool or a check may not depend on it. */
export function checkOutsideUse(use: Path, isTable: boolean): void {
  const parent = parentOf(outer(use));
  const isCounted =
    /^(?:size|length)$/.test(nameOf(memberOn(use) ?? parent)) || chainOf(parent) === 'Object.keys()';
  if (isInLog(use) || (isTable && isCounted)) return;
  const isHousekeeping = (occasion: Path): boolean =>
    occasion.listKey === 'arguments' &&
    !occasion.getNextSibling().isFunction() &&
    /^(?:get|post|delete|on|once|setInterval|createServer)$/.test(nameOf(calleeOf(parentOf(occasion))));
  const own = within(functionAround(use) ?? statementAround(use));
  const helpers = own.flatMap((each) =>
    is(each, 'Identifier') && !isInLog(each) ? (functionOf(each) ?? []) : [],
  );
  const isFilled = own.some((each) => {
    const { target, value } = changeAt(each) ?? {};
    return target && value && bindingOf(rootOf(target)) === bindingOf(use) && !isEmpty(value);
  });
  const isSentTo = [...own, ...helpers.flatMap((fn) => within(fn))].some((each) => {
    const isAnswer = isCall(each) && bindingOf(rootOf(each))?.path.key === 1;
    return /^(?:send|write|notif|emit)/.test(methodOf(each)) && !isAnswer;
  });
  const occasions = occasionsOf(use);
  const isShutdown =
    occasions.length > 0 && occasions.every((each) => /^process\.on/.test(chainOf(parentOf(each))));
  const isTested = Boolean(use.findParent((each) => each.key === 'test'));
  if (occasions.every(isHousekeeping) && !isFilled && (!isSentTo || isShutdown) && (isTable || !isTested))
    return;
  throw new Unproven(
    use,
    `${quoted(parent)} reaches the open connections directly, and a client of a stateless endpoint has none. Use sessions, or send from within the tool.`,
    GUIDE.sessions,
  );
}

/** What the old routes write to, outside themselves. */
export function findKept(routes: Route[], parts: (Binding | undefined)[]): Kept {
  const kept = { tables: new Set<Binding>(), stores: new Set<Path>(), notes: new Set<Binding>() };
  const isPart = (value: Path | undefined): boolean =>
    is(value, 'ObjectExpression')
      ? children(value!, 'properties').some(
          (entry) => is(entry, 'ObjectProperty') && isPart(child(entry, 'value')),
        )
      : Boolean(bindingOf(value) && parts.includes(bindingOf(value)));
  const startsEmpty = (binding: Binding): boolean => {
    const value = isField(binding) ? binding.initial : child(binding.path, 'init');
    if (!isField(binding) && !is(binding.path, 'VariableDeclarator')) return false;
    return !value?.node || isEmpty(inner(value));
  };
  for (const { body, handler } of routes) {
    for (const path of within(body)) {
      const { target, key, value } = changeAt(path) ?? {};
      const binding = target && variableOf(rootOf(target));
      if (!binding || isInside(binding.path, handler) || binding === parts[0] || !startsEmpty(binding))
        continue;
      const isPlain = onlyReads(value ?? target) && !within(value ?? target).some(failsIfMissing);
      if (isPlain && isPart(value) && !(key && valueOf(key).isConditional())) {
        kept.tables.add(binding);
        kept.stores.add(path);
      } else if (!value || !isAboutCaller(value, handler)) kept.notes.add(binding);
    }
  }
  for (const table of kept.tables) kept.notes.delete(table);
  return kept;
}

/** Whether a value may come from the request, by way of anything but its session id. */
export function isAboutCaller(code: Path, handler: Path, seen = new Set<Binding>()): boolean {
  return variablesIn(code, readsAnyId).some((variable) => {
    const binding = bindingOf(variable);
    if (!binding || !isInside(binding.path, handler) || seen.has(binding)) return false;
    seen.add(binding);
    if (binding === parameterOf(handler, 1)) return nameOf(memberOn(variable) ?? variable) === 'locals';
    if (binding.kind === 'param') return binding.scope.path === handler;
    return [binding.path, ...binding.constantViolations].some((each) => isAboutCaller(each, handler, seen));
  });
}
