// Finds the functions behind a piece of middleware, and has each of them checked.
import { GUIDE } from '../result.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  child,
  children,
  functionAround,
  inner,
  is,
  isCall,
  isFunction,
  isInside,
  methodOf,
  nameOf,
  parameterOf,
  rootOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, packageNameOf, textOf, textsOf } from '../source/values.ts';
import { failsIfMissing, isWrite, onlyReads } from './effects.ts';
import { Guards } from './guards.ts';
import { quoted, Unproven } from './unproven.ts';

const JSON_PARSER = /^(?:express|body-parser)#json$/;
const MIDDLEWARE =
  /^(?:express|body-parser)#(?:json|urlencoded|text|static)$|^(?:cors|helmet|morgan|compression|cookie-parser|pino-http|express-basic-auth)#$|^express-(?:rate-limit|jwt|oauth2-jwt-bearer)#|^passport#authenticate$|^@modelcontextprotocol\/.*#(?:requireBearerAuth|(?:localhostHost|hostHeader)Validation|mcpAuth(?:Metadata)?Router)$/;

function refuse(expression: Path): never {
  throw new Unproven(
    expression,
    `${quoted(expression)} runs before the old routes, and what it checks cannot be read here. Make sure that it also covers the new endpoint.`,
    GUIDE.keys,
  );
}

function returnedBy(fn: Path): Path[] {
  const body = child(fn, 'body');
  if (!is(body, 'BlockStatement')) return [body];
  const returns = within(body, isFunction).filter((each) => is(each, 'ReturnStatement'));
  return returns.map((each) => child(each, 'argument')).filter(({ node }) => node);
}

function isJsonParser(expression: Path): boolean {
  const value = definitionOf(expression);
  if (is(value, 'ArrayExpression')) return children(value, 'elements').some(isJsonParser);
  if (!isCall(value)) return false;
  const maker = functionOf(calleeOf(value));
  return maker
    ? returnedBy(maker).some((each) => !isInside(value, each) && isJsonParser(each))
    : JSON_PARSER.test(packageNameOf(calleeOf(value)));
}

const callsParser = (path: Path): boolean => isCall(path) && isJsonParser(calleeOf(path));

/** Whether `req.body` is the parsed message, or is undefined if a parser is called only for some requests. */
export function isParsedBy(middleware: Path[]): boolean {
  if (middleware.some(isJsonParser)) return true;
  const codeOf = (each: Path): Path[] => within(functionOf(each) ?? definitionOf(each));
  const choosy = middleware.find((each) => codeOf(each).some(callsParser));
  // On Express 4, any other parser leaves `{}` in place of a message that it has not read.
  const isOtherParser = (path: Path): boolean =>
    isCall(path) && /#(?:urlencoded|text)$/.test(packageNameOf(calleeOf(path)));
  if (choosy && middleware.flatMap(codeOf).some(isOtherParser)) refuse(choosy);
  return Boolean(choosy);
}

/** Whether middleware only logs, sets headers and parses. Whatever it reads, it guards nothing. */
function passesEveryone(fn: Path): boolean {
  const [request, response, next] = [0, 1, 2].map((index) => parameterOf(fn, index));
  const passesOn = (path: Path): boolean =>
    callsParser(path) ||
    (isCall(path) && bindingOf(calleeOf(path)) === next && argumentsOf(path).length === 0);
  const alwaysPassesOn = (code: Path): boolean => {
    if (code.isConditional())
      return ['consequent', 'alternate'].every((arm) => alwaysPassesOn(child(code, arm)));
    if (!code.node) return false;
    if (is(code, 'ExpressionStatement')) return alwaysPassesOn(child(code, 'expression'));
    if (is(code, 'ReturnStatement')) return alwaysPassesOn(child(code, 'argument'));
    return is(code, 'BlockStatement')
      ? alwaysPassesOn(statementsOf(code).at(-1) ?? child(code, 'none'))
      : passesOn(inner(code));
  };
  const isHarmless = (path: Path): boolean => {
    if (is(path, 'ReturnStatement') && functionAround(path) === fn)
      return alwaysPassesOn(path) || alwaysPassesOn(path.getPrevSibling());
    if (isWrite(path) || is(path, 'ThrowStatement', 'AwaitExpression') || failsIfMissing(path)) return false;
    // A listener for the body would take it from the transport.
    if (isCall(path) && textOf(argumentsOf(path)[0]) === 'data') return false;
    if (!is(path, 'CallExpression', 'NewExpression') || passesOn(path) || onlyReads(path)) return true;
    return (
      [request, response].includes(bindingOf(rootOf(path))) &&
      /^(?:setHeader|header|set|on|once|setTimeout)$/.test(methodOf(path))
    );
  };
  const body = child(fn, 'body');
  return (
    Boolean(request && response && next) &&
    alwaysPassesOn(body) &&
    within(body, callsParser).every(isHarmless)
  );
}

/** Checks an Express middleware or a Fastify hook, or a list of them. */
export function checkMiddleware(expression: Path, guards: Guards, depth = 0): void {
  const value = definitionOf(expression);
  const checkAll = (paths: Path[]): void => paths.forEach((each) => checkMiddleware(each, guards, depth + 1));
  if (depth > 10) refuse(expression);
  if (is(value, 'ArrayExpression')) return checkAll(children(value, 'elements'));
  if (is(value, 'ConditionalExpression'))
    return checkAll([child(value, 'consequent'), child(value, 'alternate')]);
  if (isFunction(value)) {
    if (!passesEveryone(value)) return guards.checkFunction(value);
    return checkAll(within(value).filter(callsParser).map(calleeOf));
  }
  if (isCall(value) && MIDDLEWARE.test(packageNameOf(calleeOf(value)))) return checkOptions(value, guards);
  const maker = isCall(value) ? functionOf(calleeOf(value)) : undefined;
  // A function that is handed to the maker would see the request unchecked.
  if (!maker || argumentsOf(value).some(functionOf)) refuse(expression);
  checkAll(returnedBy(maker));
}

/** Checks a function that is put round a handler, such as `withAuth` or `asyncHandler`. */
export function checkWrapper(wrapper: Path, guards: Guards): void {
  if (packageNameOf(wrapper) === 'express-async-handler#') return;
  const fn = functionOf(wrapper) ?? refuse(wrapper);
  guards.wrapped.add(parameterOf(fn, 0) ?? refuse(wrapper));
  for (const returned of returnedBy(fn)) guards.checkFunction(functionOf(returned) ?? refuse(wrapper));
}

/** A package's options may hold a function of the request, such as a rate limiter's `skip`. */
export function checkOptions(call: Path, guards: Guards): void {
  for (const options of argumentsOf(call).map((each) => definitionOf(each))) {
    const entries = is(options, 'ObjectExpression') ? children(options, 'properties') : [];
    for (const entry of entries) {
      if (
        !/^(?:skip|keyGenerator|limit|max|allowList|type|verify|getToken|isRevoked|secret)$/.test(
          nameOf(entry),
        )
      )
        continue;
      const fn = is(entry, 'ObjectProperty') ? functionOf(child(entry, 'value')) : entry;
      const readsJson = !fn && /json|\*\/\*/.test(String(textsOf(child(entry, 'value'))));
      if (fn) guards.checkFunction(fn);
      else if (nameOf(entry) === 'type' && !(readsJson && isJsonParser(call))) guards.refuse(entry);
    }
    if (isFunction(options) && packageNameOf(calleeOf(call)) === 'cors#') guards.checkFunction(options);
  }
}
