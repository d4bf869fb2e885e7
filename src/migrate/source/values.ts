// Follows a value back to where it is made.
import { fieldOf, fieldsOf, membersOf } from './classes.ts';
import { bindingAt, isImported, originOf, referencesTo } from './modules.ts';
import {
  argumentsOf,
  calleeOf,
  child,
  children,
  initialValueOf,
  inner,
  is,
  isCall,
  isFunction,
  isMember,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  parameterOf,
  parentOf,
  propertyOf,
  type Path,
} from './syntax.ts';

const MAX_DEPTH = 30;

/** The expression or declaration that a name stands for, through constants, imports, object literals and classes. */
export function definitionOf(path: Path, depth = 0): Path {
  const origin = originOf(path);
  if (isImported(origin) || depth > MAX_DEPTH) return inner(path);
  if (methodOf(origin) === 'bind' && argumentsOf(origin).length === 1)
    return definitionOf(objectOf(calleeOf(origin)), depth + 1);
  if (isMember(origin) && !fieldOf(origin)) {
    const name = nameOf(origin);
    const object = definitionOf(objectOf(origin), depth + 1);
    const owner = is(object, 'NewExpression') ? definitionOf(calleeOf(object), depth + 1) : undefined;
    const value = owner?.isClass()
      ? initialValueOf(fieldsOf(owner).get(name))
      : object.isClass()
        ? membersOf(object).find((member) => isFunction(member) && nameOf(member) === name)
        : propertyOf(object, name);
    return name && value ? definitionOf(value, depth + 1) : origin;
  }
  const binding = bindingAt(origin);
  if (binding?.constant && is(binding.path, 'FunctionDeclaration', 'ClassDeclaration')) return binding.path;
  const value = initialValueOf(binding);
  return value ? definitionOf(value, depth + 1) : origin;
}

export function functionOf(path: Path): Path | undefined {
  const definition = definitionOf(path);
  return isFunction(definition) ? definition : undefined;
}

/** For something from a package, its name, as "express#Router", or "express#" for the default. */
export function packageNameOf(path: Path): string {
  const origin = originOf(definitionOf(path));
  if (!isImported(origin) || typeof origin.from !== 'string') return '';
  return `${origin.from}#${origin.name === 'default' ? '' : origin.name}`;
}

/** For a call or a `new`, the name of the SDK's function or class. */
export function sdkNameOf(call: Path): string {
  if (!is(call, 'CallExpression', 'NewExpression')) return '';
  return /^@modelcontextprotocol\/.*#(\w+)$/.exec(packageNameOf(calleeOf(call)))?.[1] ?? '';
}

/** The value of a string that is fixed in the source. */
export function textOf(path: Path | undefined, depth = 0): string | undefined {
  if (!path?.node || depth > MAX_DEPTH) return undefined;
  const value = definitionOf(path);
  const { node } = value;
  if (node.type === 'StringLiteral') return node.value;
  let parts: (string | undefined)[] = [undefined];
  if (node.type === 'TemplateLiteral') {
    const inserted = children(value, 'expressions').map((each) => textOf(each, depth + 1));
    parts = node.quasis.flatMap((quasi, index) => [quasi.value.cooked, quasi.tail ? '' : inserted[index]]);
  } else if (operatorOf(value) === '+' && is(value, 'BinaryExpression')) {
    parts = ['left', 'right'].map((side) => textOf(child(value, side), depth + 1));
  }
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** The strings of a string or of an array of strings. */
export function textsOf(path: Path): string[] | undefined {
  const value = definitionOf(path);
  const texts = (is(value, 'ArrayExpression') ? children(value, 'elements') : [value]).map((each) =>
    textOf(each),
  );
  return texts.includes(undefined) ? undefined : (texts as string[]);
}

/** The reads of the parameter that receives this argument, if the function is the project's own. */
export function readsOfArgument(argument: Path): Path[] | undefined {
  const call = parentOf(argument);
  if (argument.listKey !== 'arguments' || !isCall(call)) return undefined;
  const fn = functionOf(calleeOf(call));
  if (!fn || argumentsOf(call).some((each) => is(each, 'SpreadElement'))) return undefined;
  const parameter = parameterOf(fn, argument.key as number);
  return parameter?.constant ? referencesTo(parameter) : undefined;
}
