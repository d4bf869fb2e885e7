// Questions about one syntax tree that need no other file.
import type { Binding, NodePath } from '@babel/traverse';
import { VISITOR_KEYS, type Node } from '@babel/types';
import { fieldOf, isField } from './classes.ts';

export type Path = NodePath<Node>;

const CASTS = /^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/;

export const child = (path: Path, key: string): Path => path.get(key) as Path;
export const children = (path: Path, key: string): Path[] => path.get(key) as Path[];
export const parentOf = (path: Path): Path => path.parentPath as Path;
export const startOf = (path: Path): number => path.node.start!;
export const endOf = (path: Path): number => path.node.end!;

/** Optional chains count as their plain forms: `a?.b()` is a `CallExpression`. */
export function is(path: Path | null | undefined, ...types: Node['type'][]): boolean {
  return types.includes(path?.node?.type.replace(/^Optional/, '') as Node['type']);
}
export const isFunction = (path: Path | undefined): boolean => Boolean(path?.isFunction());
export const isAsync = (fn: Path): boolean => Boolean((fn.node as { async?: boolean }).async);
export const operatorOf = (path: Path): string => (path.node as { operator?: string }).operator ?? '';

/** The expression inside any casts and `await`. */
export function inner(path: Path): Path {
  if (is(path, 'AwaitExpression')) return inner(child(path, 'argument'));
  return CASTS.test(path.node?.type) ? inner(child(path, 'expression')) : path;
}

/** The expression with the casts and `await` that surround it. */
export function outer(path: Path): Path {
  return CASTS.test(path.parent.type) || is(path.parentPath, 'AwaitExpression')
    ? outer(parentOf(path))
    : path;
}

/** The name of an identifier, or of the property that a member expression or an object's entry names. */
export function nameOf(path: Path): string {
  const { node } = inner(path);
  if (node?.type === 'Identifier') return node.name;
  if (!node || !('computed' in node)) return '';
  const key = 'property' in node ? node.property : node.key;
  if (key.type === 'StringLiteral') return key.value;
  if (key.type === 'PrivateName') return `#${key.id.name}`;
  return key.type === 'Identifier' && !node.computed ? key.name : '';
}

export const calleeOf = (call: Path): Path => inner(child(call, 'callee'));
export const objectOf = (member: Path): Path => inner(child(member, 'object'));
export const argumentsOf = (call: Path): Path[] => children(call, 'arguments').map(inner);
export const isCall = (path: Path | undefined): boolean => is(path, 'CallExpression');
export const isMember = (path: Path | undefined): boolean => is(path, 'MemberExpression');

/** For `a.b()`, "b". */
export function methodOf(call: Path): string {
  return isCall(call) && isMember(calleeOf(call)) ? nameOf(calleeOf(call)) : '';
}

/** For `a.b().c`, `a`, and for `this.a.b`, `this.a`. */
export function rootOf(path: Path): Path {
  const value = inner(path);
  if (isMember(value) && !fieldOf(value)) return rootOf(child(value, 'object'));
  return isCall(value) ? rootOf(child(value, 'callee')) : value;
}

/** For `a.b().c`, "a.b().c", whatever the arguments, casts and spacing. */
export function chainOf(path: Path): string {
  const value = inner(path);
  if (isMember(value)) return `${chainOf(child(value, 'object'))}.${nameOf(value)}`;
  if (is(value, 'ThisExpression')) return 'this';
  return isCall(value) ? `${chainOf(child(value, 'callee'))}()` : nameOf(value);
}

/** The member expression that reads a property of this value. */
export function memberOn(path: Path): Path | undefined {
  const value = outer(path);
  return value.key === 'object' ? parentOf(value) : undefined;
}

/** The call of this value. */
export function callOn(path: Path | undefined): Path | undefined {
  const value = path && outer(path);
  return value?.key === 'callee' && isCall(parentOf(value)) ? parentOf(value) : undefined;
}

/** The variable that a name stands for, or the field that `this.name` does. */
export function bindingOf(path: Path | undefined): Binding | undefined {
  const value = path && inner(path);
  return value && is(value, 'Identifier') ? value.scope.getBinding(nameOf(value)) : value && fieldOf(value);
}

/** The variables that a declaration or a parameter introduces. */
export function declaredBy(path: Path): Binding[] {
  return Object.keys(path.getOuterBindingIdentifiers()).flatMap((name) => path.scope.getBinding(name) ?? []);
}

export function parameterOf(fn: Path, index: number): Binding | undefined {
  return bindingOf(children(fn, 'params')[index]);
}

/** The value of `const name = value`, if the variable is never given another. */
export function initialValueOf(binding: Binding | undefined): Path | undefined {
  if (isField(binding)) return binding.constant ? binding.initial : undefined;
  if (!binding?.constant || !is(binding.path, 'VariableDeclarator')) return undefined;
  const value = child(binding.path, 'init');
  return value.node && is(child(binding.path, 'id'), 'Identifier') ? inner(value) : undefined;
}

export function isInside(path: Path, container: Path): boolean {
  return Boolean(path.find(({ node }) => node === container.node));
}

export const functionAround = (path: Path): Path | undefined =>
  (path.getFunctionParent() as Path) ?? undefined;
export const statementAround = (path: Path): Path => path.find((each) => each.isStatement()) as Path;
export const topStatementAround = (path: Path): Path =>
  path.find((each) => is(each.parentPath, 'Program')) as Path;

/** The statements of a block, or the one statement or expression that stands for a block. */
export function statementsOf(body: Path): Path[] {
  if (!body.node) return [];
  return is(body, 'BlockStatement', 'Program') ? children(body, 'body') : [body];
}

/** The path and everything within it but types, and but what lies within a path that `prune` picks. */
export function within(path: Path, prune?: (path: Path) => boolean): Path[] {
  const found: Path[] = [];
  const visit = (each: Path): void => {
    if (
      !each.node ||
      /^TSType(Annotation|Parameter|Alias|Ref|Literal|Query)|^TSInterface/.test(each.node.type)
    )
      return;
    found.push(each);
    if (prune?.(each)) return;
    for (const key of VISITOR_KEYS[each.node.type] ?? [])
      [each.get(key) as Path | Path[]].flat().forEach(visit);
  };
  visit(path);
  return found;
}

/** The expressions that read or assign a variable or a field, but for those within a path that `prune` picks. */
export function variablesIn(path: Path, prune?: (path: Path) => boolean): Path[] {
  const isAssigned = (each: Path): boolean =>
    each.key === 'left' && is(each.parentPath, 'AssignmentExpression');
  return within(path, prune).filter((each) =>
    is(each, 'Identifier') ? (each.isReferencedIdentifier() as boolean) || isAssigned(each) : fieldOf(each),
  );
}

export function propertyOf(object: Path | undefined, name: string): Path | undefined {
  if (!object || !is(object, 'ObjectExpression')) return undefined;
  const entry = children(object, 'properties').findLast((each) => nameOf(each) === name);
  return entry && is(entry, 'ObjectProperty') ? inner(child(entry, 'value')) : entry;
}
