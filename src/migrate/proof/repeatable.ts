// Shows that the code which builds a server can run for each request: it keeps no state and starts nothing.
import { GUIDE } from '../result.ts';
import { classAround, constructorOf, fieldOf, fieldsOf, isField } from '../source/classes.ts';
import { calleesOf } from '../source/flow.ts';
import { bindingAt, isImported, originOf, referencesTo } from '../source/modules.ts';
import { fileOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  children,
  declaredBy,
  initialValueOf,
  is,
  isCall,
  isFunction,
  isInside,
  methodOf,
  nameOf,
  outer,
  rootOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf, sdkNameOf } from '../source/values.ts';
import { isLog, isPureCall, isWrite, LOOPS, targetOf } from './effects.ts';
import type { TracedServer } from './server.ts';
import { checkHoldsNoState, isDeferred, isHttpClient, makesObject, mayChange, ownClassOf } from './state.ts';
import { quoted, Unproven } from './unproven.ts';

export interface Building {
  server: TracedServer;
  /** Whether this code ran only once before. */
  wasShared: boolean;
  /** The functions, classes and statements that have been read, and the server's `new` once it is reached. */
  checked: Set<Path>;
  /** Log lines that would be printed for each request. */
  logs: Path[];
}

const isContainer = (value: Path | undefined): boolean =>
  is(value, 'ObjectExpression', 'ArrayExpression', 'NewExpression') || Boolean(value && isHttpClient(value));

function checkValueIsSettled(variable: Path, region: Path): void {
  const origin = originOf(variable);
  const binding = isImported(origin) ? undefined : bindingAt(origin);
  if (!binding || isInside(binding.path, region)) return;
  const value = initialValueOf(binding);
  const { listKey, parentPath } = outer(variable);
  // An object that is only handed on is the same object later. One that is looked into may have changed.
  const isLookedInto =
    !(listKey === 'arguments' && !isPureCall(parentPath as Path)) && !is(parentPath, 'ObjectProperty');
  if (
    binding.constant &&
    !(
      isLookedInto &&
      isContainer(value) &&
      referencesTo(binding).some((use) => use.findParent(isDeferred) && mayChange(use, false))
    )
  )
    return;
  refuse(variable);
}

/** An object that is written in place as an argument is state if the function that receives it changes it. */
function checkArguments(call: Path): void {
  for (const argument of children(call, 'arguments')) {
    if (makesObject(argument) && !sdkNameOf(argument) && mayChange(argument, false)) refuse(argument);
  }
}

function refuse(path: Path): never {
  throw new Unproven(
    path,
    `${quoted(path)} would run again for each request, and may start something or keep state. Run it once, outside the function that builds the server, and use its result inside.`,
    GUIDE.factory,
  );
}

/** Work that was done for each connection may be done for each request if it only reads. */
const READS_SETTINGS = /^(?:JSON\.parse|(?:fs\.)?(?:readFileSync|existsSync)|process\.cwd)\(\)$/;

function checkClass(owner: Path, building: Building): void {
  if (building.checked.has(owner)) return;
  building.checked.add(owner);
  const maker = constructorOf(owner);
  if (maker) checkRepeatable(maker, building);
  for (const field of fieldsOf(owner).values()) {
    if (isFunction(field.initial)) continue;
    if (field.initial && field.path.isProperty() && isInside(field.initial, field.path))
      checkRepeatable(field.initial, building);
    checkHoldsNoState(field, field.initial, building);
  }
}

/** Throws unless a statement, an expression or a function's body is safe to run for each request. */
export function checkRepeatable(region: Path, building: Building): void {
  if (building.checked.has(region)) return;
  building.checked.add(region);
  const isLocal = (target: Path): boolean => {
    const binding = bindingOf(rootOf(target));
    const value = initialValueOf(binding);
    if (isField(binding))
      return building.checked.has(binding.owner) && (Boolean(fieldOf(target)) || isContainer(value));
    if (!binding || binding.kind === 'param' || !isInside(binding.path, region)) return false;
    return is(target, 'Identifier') || isContainer(value);
  };

  for (const path of within(region, (each) => each !== region && isDeferred(each))) {
    // A module is loaded only once, however often it is asked for.
    if (building.server.registrations.has(path) || (!building.wasShared && fileOf(path).loads.has(path)))
      continue;
    if (isLog(path)) building.logs.push(path);
    else if (is(path, 'CallExpression', 'NewExpression')) {
      const callees = isCall(path) && !isPureCall(path) ? calleesOf(path) : [];
      const owner = building.wasShared ? undefined : ownClassOf(path);
      if (path === building.server.made) building.checked.add(path);
      else if (owner) {
        checkArguments(path);
        checkClass(owner, building);
      } else if (callees.length > 0) {
        checkArguments(path);
        for (const fn of callees) checkRepeatable(fn, building);
      } else if (isPureCall(path)) {
        const [callback] = LOOPS.test(methodOf(path)) ? argumentsOf(path) : [];
        if (callback && !isFunction(callback) && nameOf(callback) !== 'Boolean')
          checkRepeatable(functionOf(callback) ?? refuse(path), building);
      } else if (
        (building.wasShared || !(isHttpClient(path) || READS_SETTINGS.test(chainOf(path)))) &&
        !(/\.(?:push|set|add|interceptors\.\w+\.use)\(\)$/.test(chainOf(path)) && isLocal(calleeOf(path)))
      )
        refuse(path);
    } else if (isWrite(path)) {
      if (!isLocal(targetOf(path))) refuse(path);
    } else if (is(path, 'TaggedTemplateExpression', 'ClassDeclaration', 'ClassExpression', 'YieldExpression'))
      refuse(path);
    else if (is(path, 'ThisExpression') && (building.wasShared || !classAround(path))) refuse(path);
    // An object whose methods use `this` may keep state in itself.
    else if (
      is(path, 'ObjectExpression') &&
      within(path).some((each) => is(each, 'ThisExpression') && !classAround(each))
    )
      refuse(path);
    else if (is(path, 'VariableDeclarator')) {
      for (const binding of declaredBy(path)) checkHoldsNoState(binding, child(path, 'init'), building);
    } else if (is(path, 'Identifier') && building.wasShared && path.isReferencedIdentifier())
      checkValueIsSettled(path, region);
  }
  for (const parameter of isFunction(region) ? children(region, 'params') : []) {
    const fallback = is(parameter, 'AssignmentPattern') ? child(parameter, 'right') : undefined;
    for (const binding of declaredBy(parameter)) checkHoldsNoState(binding, fallback, building);
  }
}
