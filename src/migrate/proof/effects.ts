// The allow-list of calls that only compute a value.
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  functionAround,
  is,
  isCall,
  isMember,
  methodOf,
  nameOf,
  operatorOf,
  outer,
  parentOf,
  rootOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, packageNameOf } from '../source/values.ts';

/** Methods that call their argument at once. */
export const LOOPS = /^(?:map|flatMap|filter|forEach|find|some|every|reduce)$/;
export const MUTATORS =
  /^(?:set|add|delete|remove|clear|push|pop|shift|unshift|splice|sort|reverse|fill|assign|update|enterWith|use|config)(?:[A-Z]\w*)?$/;
const READERS =
  /^(?:join|slice|concat|includes|indexOf|has|keys|values|entries|flat|at|split|trim|replace|replaceAll|substring|substr|getTime|startsWith|endsWith|padStart|padEnd|repeat|toString|toLowerCase|toUpperCase|toFixed|to(?:ISO|Locale\w*)String|bind)$/;
const SCHEMA_METHODS =
  /^(?:optional|nullable|describe|default|extend|merge|pick|omit|partial|strict|passthrough)$/;
const GLOBALS =
  /^(?:String|Number|Boolean|parseInt|parseFloat|(?:en|de)codeURIComponent|JSON\.stringify|Object\.(?:keys|values|entries|fromEntries|freeze)|Array\.(?:from|isArray)|Buffer\.concat|Math\.(?!random)\w+)$/;
const CLASSES = /^(?:Error|TypeError|URL|URLSearchParams|RegExp|Map|Set)$/;
const PACKAGES =
  /^(?:zod(?:\/\w+)?|zod-to-json-schema|chalk|picocolors|path|url)#|^@modelcontextprotocol\/.*#(?:ResourceTemplate|completable|McpError)$/;
const CLOCKS =
  /^(?:Date|Date\.now|Math\.random|(?:crypto\.)?randomUUID|nanoid|uuid(?:v4|\.v4)?|(?:crypto\.)?randomBytes|process\.(?:uptime|memoryUsage|cwd))$/;
const LOGGERS =
  /^(?:console\.\w+|process\.std(?:err|out)\.write|(?:\w*\.)?(?:log|\w*[lL]ogger)\.(?:log|trace|debug|info|warn|warning|error|fatal|http|verbose|success)|(?:this\.)?(?:log|debug|debugLog|log(?:Info|Debug|Warn|Error)))$/;

export const isLog = (call: Path): boolean => isCall(call) && LOGGERS.test(chainOf(calleeOf(call)));
/** Whether this gives the time or a random value. */
export const isClock = (call: Path): boolean =>
  is(call, 'CallExpression', 'NewExpression') && CLOCKS.test(chainOf(calleeOf(call)));
/** Whether this is an `if` that chooses only what to log. */
const choosesLog = (path: Path): boolean =>
  is(path, 'IfStatement') &&
  ['consequent', 'alternate']
    .flatMap((arm) => statementsOf(child(path, arm)))
    .every((each) =>
      is(each, 'ExpressionStatement') ? isLog(child(each, 'expression')) : choosesLog(each),
    ) &&
  !within(child(path, 'test')).some((each) => isWrite(each) || (isCall(each) && !isPureCall(each)));
export const isInLog = (path: Path): boolean =>
  Boolean(path.findParent((each) => isLog(each) || choosesLog(each)));
export const isWrite = (path: Path): boolean =>
  is(path, 'AssignmentExpression', 'UpdateExpression') || operatorOf(path) === 'delete';

/** What an assignment, `++` or `delete` changes. */
export const targetOf = (write: Path): Path =>
  child(write, is(write, 'AssignmentExpression') ? 'left' : 'argument');

/** Whether a zod schema, or a part of one. */
export function isSchema(path: Path, depth = 0): boolean {
  const root = rootOf(path);
  if (/^zod\b/.test(packageNameOf(root))) return true;
  const definition = definitionOf(root);
  return depth < 10 && isCall(definition) && isSchema(definition, depth + 1);
}

/** Whether a call or a `new` gives the same result each time, and changes nothing. Its arguments are not judged. */
export function isPureCall(call: Path): boolean {
  const callee = calleeOf(call);
  const method = methodOf(call);
  if (/parse/i.test(method) && isSchema(callee)) return false;
  if (PACKAGES.test(packageNameOf(callee)) || isSchema(callee)) return true;
  const isGlobal = !bindingOf(rootOf(callee));
  if (!isCall(call)) return isGlobal && CLASSES.test(nameOf(callee));
  if (isGlobal && GLOBALS.test(chainOf(callee))) return true;
  // A method of the project's own may share its name with a built-in one.
  if (definitionOf(callee).isFunction()) return false;
  return READERS.test(method) || LOOPS.test(method) || SCHEMA_METHODS.test(method);
}

/** Whether an expression only reads: it cannot refuse a request or leave anything behind. */
export function onlyReads(expression: Path): boolean {
  return reads(expression, 0);
}

function reads(expression: Path, depth: number): boolean {
  return within(expression).every((path) => {
    if (isWrite(path) || is(path, 'AwaitExpression', 'ThrowStatement', 'TaggedTemplateExpression'))
      return false;
    if (!is(path, 'CallExpression', 'NewExpression')) return true;
    const isLookup = /^(?:get|header)$/.test(methodOf(path)) && argumentsOf(path).length === 1;
    // With no arguments, a function such as `timestamp()` knows nothing of the caller, and a log line decides nothing.
    const isBlind = isCall(path) && (argumentsOf(path).length === 0 || isInLog(path));
    const fn = isBlind && depth < 3 ? functionOf(calleeOf(path)) : undefined;
    if (fn && !functionAround(fn) && !isLog(path)) return reads(child(fn, 'body'), depth + 1);
    return isPureCall(path) || isLookup || isLog(path) || isClock(path);
  });
}

/** `accounts[key].name` throws for an unknown key, and so refuses the caller. */
export function failsIfMissing(path: Path): boolean {
  const isLookup = methodOf(path) === 'get' || (isMember(path) && !nameOf(path));
  const table = isLookup ? bindingOf(rootOf(path)) : undefined;
  if (!table || table.scope.getFunctionParent() === path.scope.getFunctionParent()) return false;
  const value = outer(path);
  return value.key === 'object' || (value.key === 'init' && !is(child(parentOf(value), 'id'), 'Identifier'));
}
