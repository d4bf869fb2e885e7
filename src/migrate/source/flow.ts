// Follows a value forward to everywhere that it may be used. Where the code is unclear, this finds too much, never too little.
import type { Binding } from '@babel/traverse';
import { classAround, constructorOf, fieldOf, fieldsOf, isField, parameterNameOf } from './classes.ts';
import { bindingAt, isExport, referencesTo } from './modules.ts';
import { fileOf, type Project } from './project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  callOn,
  child,
  children,
  functionAround,
  inner,
  is,
  isFunction,
  isInside,
  isMember,
  memberOn,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  outer,
  parentOf,
  rootOf,
  variablesIn,
  within,
  type Path,
} from './syntax.ts';
import { definitionOf, functionOf, packageNameOf } from './values.ts';

const readsByProject = new WeakMap<Project, Map<string, Path[]>>();
const hasParent = (owner: Path | undefined): boolean =>
  Boolean(owner?.isClass() && child(owner, 'superClass').node);

/** Whether an expression may be this object literal, or an instance of this class. */
function mayBe(object: Path, holder: Path): boolean {
  if (is(object, 'ThisExpression', 'Super')) {
    const owner = classAround(object);
    return !owner || owner === holder || hasParent(owner) || hasParent(holder);
  }
  const value = definitionOf(object);
  const isNew = is(value, 'NewExpression');
  const maker = isNew ? definitionOf(calleeOf(value)) : value;
  if (packageNameOf(rootOf(maker))) return false;
  return maker === holder || hasParent(maker) || !(maker.isClass() || is(maker, 'ObjectExpression'));
}

/** Each `x.name` and `{ name } = x` where `x` may be the holder. */
function readsNamed(name: string, holder: Path): Path[] {
  const { project } = fileOf(holder);
  if (!readsByProject.has(project)) {
    const reads = project.expressions.filter(
      (each) => isMember(each) || is(each.parentPath, 'ObjectPattern'),
    );
    readsByProject.set(project, Map.groupBy(reads, nameOf));
  }
  return (readsByProject.get(project)!.get(name) ?? []).filter((read) => {
    if (isMember(read)) return mayBe(objectOf(read), holder);
    const source = parentOf(read).key === 'id' ? child(parentOf(parentOf(read)), 'init') : undefined;
    return !source?.node || mayBe(inner(source), holder);
  });
}

/** Every read of a variable or a field, in every file. */
export function readsOf(binding: Binding): Path[] {
  if (!isField(binding)) return referencesTo(binding);
  const others = readsNamed(binding.identifier.name, binding.owner).filter(
    (read) => fieldOf(read) !== binding && (!binding.isPrivate || isInside(read, binding.owner)),
  );
  return [...binding.referencePaths, ...others];
}

/** Every mention of a function or a class. A function that is written in place is its own mention. */
export function mentionsOf(fn: Path): Path[] {
  if (fn.isClassMethod({ kind: 'constructor' })) return mentionsOf(parentOf(parentOf(fn)));
  const value = outer(fn);
  const name = fn.isDeclaration()
    ? child(fn, 'id')
    : value.key === 'init'
      ? child(parentOf(value), 'id')
      : undefined;
  const binding = name?.node && bindingAt(name);
  if (binding) return referencesTo(binding);
  if (isExport(fn)) return referencesTo(fn);
  const entry = value.key === 'value' ? parentOf(value) : fn;
  if (is(entry.parentPath, 'ClassBody')) {
    const owner = parentOf(parentOf(entry));
    const field = fieldsOf(owner).get(nameOf(entry));
    return field ? readsOf(field) : readsNamed(nameOf(entry), owner);
  }
  const reads = is(entry.parentPath, 'ObjectExpression') ? readsNamed(nameOf(entry), parentOf(entry)) : [];
  return reads.length > 0 ? reads : [fn];
}

/** The project's own functions that a call or a `new` may run. */
export function calleesOf(call: Path): Path[] {
  const callee = calleeOf(call);
  const definition = definitionOf(callee);
  if (definition.isClass()) return [constructorOf(definition) ?? []].flat();
  const isOverridable = fieldOf(callee) && !fieldOf(callee)!.isPrivate;
  if (isFunction(definition) && !isOverridable) return [definition];
  if (!isMember(callee)) return [];
  return fileOf(call).project.methods.flatMap((entry) => {
    if (nameOf(entry) !== nameOf(callee)) return [];
    const holder = is(entry.parentPath, 'ClassBody') ? parentOf(parentOf(entry)) : parentOf(entry);
    const fn = isFunction(entry) ? entry : functionOf(child(entry, 'value'));
    return fn && mayBe(objectOf(callee), holder) ? fn : [];
  });
}

/** An expression that gives the value, or with a `key`, gives an object that holds the value under that key. */
interface Carrier {
  path: Path;
  key?: string;
}

export interface Flow {
  /** Where the value is used, or goes where it cannot be followed. */
  uses: Path[];
  /** The variables and fields that hold it. */
  holders: Set<Binding>;
}

/** Follows a value through variables, fields, exports, parameters, `return` and one level of object literal. */
export function flowOf(start: Path): Flow {
  const flow: Flow = { uses: [], holders: new Set() };
  const all = (lists: (Carrier[] | undefined)[]): Carrier[] | undefined =>
    lists.includes(undefined) ? undefined : (lists.flat() as Carrier[]);

  function intoVariable(binding: Binding | undefined, key?: string): Carrier[] | undefined {
    if (binding && !key) flow.holders.add(binding);
    return binding && readsOf(binding).map((path) => ({ path, key }));
  }

  function into(target: Path, key?: string): Carrier[] | undefined {
    if (is(target, 'AssignmentPattern')) return into(child(target, 'left'), key);
    if (is(target, 'TSParameterProperty')) {
      const name = parameterNameOf(target);
      const own = variablesIn(child(parentOf(target), 'body')).filter(
        (each) => is(each, 'Identifier') && nameOf(each) === name,
      );
      return all([
        intoVariable(fieldsOf(classAround(target)!).get(name), key),
        own.map((path) => ({ path, key })),
      ]);
    }
    if (!is(target, 'ObjectPattern')) return intoVariable(bindingOf(target), key);
    const entries = children(target, 'properties');
    if (!key || !entries.every(nameOf)) return undefined;
    return all(entries.filter((entry) => nameOf(entry) === key).map((entry) => into(child(entry, 'value'))));
  }

  function onward(value: Path, key?: string): Carrier[] | undefined {
    const parent = parentOf(value);
    const carried = (paths: (Path | undefined)[]): Carrier[] | undefined =>
      all(paths.map((path) => path && [{ path, key }]));
    if (is(value, 'ObjectProperty')) return into(child(value, 'value'), key);
    if (isExport(value)) return carried(referencesTo(inner(value)));
    if (value.key === 'init') return into(child(parent, 'id'), key);
    if (value.key === 'right' && operatorOf(parent) === '=') return into(child(parent, 'left'), key);
    if (value.key === 'value' && is(parent.parentPath, 'ClassBody'))
      return intoVariable(classAround(value) && fieldsOf(classAround(value)!).get(nameOf(parent)), key);
    if (value.key === 'value' && !key && nameOf(parent)) {
      const usesItself = within(parentOf(parent)).some(
        (each) => is(each, 'ThisExpression') && !classAround(each),
      );
      return usesItself ? undefined : [{ path: parentOf(parent), key: nameOf(parent) }];
    }
    if (value.key === 'object' && nameOf(parent) === 'catch') return carried([callOn(parent)]);
    if (value.key === 'object' && key && nameOf(parent))
      return nameOf(parent) === key ? [{ path: parent }] : [];
    if (is(parent, 'LogicalExpression', 'ConditionalExpression') && value.key !== 'test')
      return carried([parent]);
    if (value.listKey === 'arguments') {
      const isSpread = argumentsOf(parent).some((each) => is(each, 'SpreadElement'));
      const callees = isSpread ? [] : calleesOf(parent);
      const parameters = callees.map((fn) => children(fn, 'params')[value.key as number]);
      return callees.length > 0 ? all(parameters.map((each) => each && into(each, key))) : undefined;
    }
    const fn = is(parent, 'ReturnStatement') || value.key === 'body' ? functionAround(value) : undefined;
    return fn && carried(fn.isClassMethod({ kind: 'get' }) ? mentionsOf(fn) : mentionsOf(fn).map(callOn));
  }

  const reached = new Map<Path, (string | undefined)[]>();
  const queue: Carrier[] = [{ path: start }];
  for (const { path, key } of queue) {
    if (reached.get(path)?.includes(key)) continue;
    reached.set(path, [...(reached.get(path) ?? []), key]);
    const next = onward(outer(path), key);
    if (next) queue.push(...next);
    else flow.uses.push(outer(path));
  }
  return flow;
}

export const usesOf = (start: Path): Path[] => flowOf(start).uses;

const CONTINUES =
  /^(?:then|catch|finally|listen|action|map|flatMap|filter|forEach|find|some|every|reduce|Promise)$/;

/** The callbacks from which this code may run, each as the place where it is handed over. None for start-up code. */
export function occasionsOf(code: Path): Path[] {
  const occasions: Path[] = [];
  const reached = new Set([code]);
  for (const path of reached) {
    const holder = path.findParent((each) => isFunction(each) || is(each.parentPath, 'ClassBody'));
    for (const mention of holder
      ? mentionsOf(isFunction(holder) ? holder : parentOf(parentOf(holder)))
      : []) {
      const use = outer(
        methodOf(callOn(memberOn(mention)) ?? mention) === 'bind' ? callOn(memberOn(mention))! : mention,
      );
      const isContinued = use.listKey === 'arguments' && CONTINUES.test(nameOf(calleeOf(parentOf(use))));
      // A class that is only named, as in `instanceof` or `Class.create()`, is not run there.
      if (use.key === 'callee' || isContinued) reached.add(use);
      else if (!definitionOf(mention).isClass()) occasions.push(use);
    }
  }
  return occasions;
}
