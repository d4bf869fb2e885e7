// Lets `this.name` be read as a variable, which Babel's scopes do not.
import type { Binding } from '@babel/traverse';
import type { Identifier, Node } from '@babel/types';
import {
  child,
  children,
  functionAround,
  inner,
  is,
  isFunction,
  isMember,
  memberOn,
  nameOf,
  objectOf,
  operatorOf,
  parentOf,
  within,
  type Path,
} from './syntax.ts';

export interface Field extends Binding {
  owner: Path;
  /** The value that the class gives the field, if the field never gets another. */
  initial?: Path;
  isPrivate: boolean;
}

export const isField = (binding: Binding | undefined): binding is Field =>
  Boolean(binding && 'owner' in binding);

const isOfInstance = (member: Path): boolean =>
  is(member.parentPath, 'ClassBody') && !(member.node as { static?: boolean }).static;

/** The class whose instance `this` is at this place. */
export function classAround(path: Path): Path | undefined {
  const holder = path.findParent(
    (each) => (isFunction(each) && !is(each, 'ArrowFunctionExpression')) || is(each.parentPath, 'ClassBody'),
  );
  return holder && isOfInstance(holder) ? parentOf(parentOf(holder)) : undefined;
}

export const membersOf = (owner: Path): Path[] => children(child(owner, 'body'), 'body');
export const constructorOf = (owner: Path): Path | undefined =>
  membersOf(owner).find((member) => member.isClassMethod({ kind: 'constructor' }));

const fieldsByClass = new WeakMap<Node, Map<string, Field>>();

/** The fields and methods of a class's instances, by name. */
export function fieldsOf(owner: Path): Map<string, Field> {
  const known = fieldsByClass.get(owner.node);
  if (known) return known;
  const fields = new Map<string, Field>();
  fieldsByClass.set(owner.node, fields);
  const fieldNamed = (name: string, path = child(owner, 'body')): Field => {
    const isPrivate =
      name.startsWith('#') || (path.node as { accessibility?: string }).accessibility === 'private';
    const identifier: Identifier = { type: 'Identifier', name };
    const empty: Partial<Field> = { constant: true, constantViolations: [], referencePaths: [] };
    if (!fields.has(name))
      fields.set(name, { ...empty, owner, path, identifier, isPrivate, scope: owner.scope } as Field);
    return fields.get(name)!;
  };

  const maker = constructorOf(owner);
  for (const member of membersOf(owner).filter((each) => isOfInstance(each) && each !== maker)) {
    if (is(member, 'TSDeclareMethod')) continue;
    const value =
      member.isClassMethod({ kind: 'get' }) || !isFunction(member) ? child(member, 'value') : member;
    fieldNamed(nameOf(member), member).initial = value.node ? inner(value) : undefined;
  }
  for (const parameter of maker ? children(maker, 'params') : [])
    if (is(parameter, 'TSParameterProperty')) fieldNamed(parameterNameOf(parameter), parameter);

  for (const self of within(child(owner, 'body'))) {
    const member = is(self, 'ThisExpression') && classAround(self) === owner ? memberOn(self) : undefined;
    if (!member || !nameOf(member)) continue;
    const field = fieldNamed(nameOf(member));
    const write = parentOf(member);
    if (!is(write, 'UpdateExpression') && !(is(write, 'AssignmentExpression') && member.key === 'left'))
      field.referencePaths.push(member);
    else if (operatorOf(write) === '=' && functionAround(write) === maker && !field.initial)
      field.initial = inner(child(write, 'right'));
    else {
      field.constantViolations.push(write);
      field.constant = false;
    }
  }
  return fields;
}

/** For `private name = value` among a constructor's parameters, "name". */
export function parameterNameOf(property: Path): string {
  return Object.keys(child(property, 'parameter').getBindingIdentifiers())[0] ?? '';
}

export function fieldOf(member: Path): Field | undefined {
  const owner = isMember(member) && is(objectOf(member), 'ThisExpression') ? classAround(member) : undefined;
  return owner && fieldsOf(owner).get(nameOf(member));
}
