import type { Binding } from '@babel/traverse';
import { isClock } from '../proof/effects.ts';
import { fieldOf } from '../source/classes.ts';
import { variableOf } from '../source/modules.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  chainOf,
  child,
  is,
  isCall,
  isInside,
  isMember,
  nameOf,
  operatorOf,
  parentOf,
  rootOf,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { readsAnyId, valueOf } from './session-id.ts';

/** Properties that say whether a connection is there, and nothing of whose it is. */
const PRESENCE =
  /^(?:_?sessionId|id|\w*[tT]ransport|server|raw|headersSent|sent|writable\w*|finished|destroyed|size|length|get|has|keys|values|entries|from|isArray|toString|find|at|pop|next|value|message|stack|handlePostMessage)$/;

/** Whether this is an id that the server makes up, such as `randomUUID()` or `Date.now().toString()`. */
const isMadeUp = (value: Path): boolean =>
  isCall(value) &&
  /(?:uuid\w*|v4|nanoid|toString|substr\w*|slice)\(\)$/i.test(chainOf(value)) &&
  within(value).some(isClock) &&
  argumentsOf(value).every((each) => each.isLiteral());

/** Whether this is part of a test that the request is well formed, which the new transport makes for itself. */
function readsForm(path: Path): boolean {
  const owner = bindingOf(rootOf(path))?.path;
  if (owner?.listKey !== 'params' || owner.key !== 0 || !path.find((each) => each.key === 'test'))
    return false;
  return /^\w+\.(?:body(?:\.jsonrpc|\.method)?|method|headers\.(?:accept|content-type)(?:\.includes\(\))?)$/.test(
    chainOf(path),
  );
}

const isId = (path: Path): boolean => readsAnyId(path) || isMadeUp(path) || readsForm(path);

/** Whether this asks only if a connection is there. A limit, or anything that was noted about the caller, is a check. */
export function asksOnlyPresence(test: Path, plumbing: Set<Binding | undefined>): boolean {
  const isOwnVariable = (variable: Path): boolean => {
    const binding = variableOf(variable);
    if (!binding) return /^(?:undefined|Error|Object|String|Array)$/.test(nameOf(variable));
    const isClass = variable.key === 'right' && operatorOf(parentOf(variable)) === 'instanceof';
    const isLocal =
      is(binding.path, 'CatchClause') || (binding.kind === 'param' && isInside(binding.path, test));
    return plumbing.has(binding) || isLocal || isClass || isMadeUp(valueOf(variable));
  };
  const isAboutPresence = (path: Path): boolean => {
    if (isId(path) || fieldOf(path)) return true;
    if (isMember(path) || is(path, 'ObjectProperty')) return !nameOf(path) || PRESENCE.test(nameOf(path));
    if (!/^(?:[<>]=?|[!=]==?)$/.test(operatorOf(path))) return true;
    const sides = [child(path, 'left'), child(path, 'right')];
    const isConstant = (side: Path): boolean =>
      side.isLiteral() && !/^(?:0|null|['"](?:2\.0|GET|POST|application\/json)?['"])$/.test(sourceOf(side));
    if (/^(?:size|length) === 1$/.test(`${nameOf(sides[0]!)} ${operatorOf(path)} ${sourceOf(sides[1]!)}`))
      return true;
    return !sides.some(isConstant) || sides.some((side) => operatorOf(side) === 'typeof');
  };
  return variablesIn(test, isId).every(isOwnVariable) && within(test, isId).every(isAboutPresence);
}
