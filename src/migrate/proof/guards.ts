// Shows that a check treats a request to the new endpoint as it treats a request to the old routes.
import type { Binding } from '@babel/traverse';
import { GUIDE } from '../result.ts';
import { referencesTo } from '../source/modules.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  callOn,
  child,
  children,
  declaredBy,
  functionAround,
  is,
  isCall,
  isInside,
  memberOn,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  outer,
  parameterOf,
  parentOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, packageNameOf, readsOfArgument, textOf, textsOf } from '../source/values.ts';
import { isInLog, isLog, isWrite } from './effects.ts';
import { checkKeepsNothing } from './keeps-nothing.ts';
import { quoted, Unproven } from './unproven.ts';

/** What a request carries whatever its path, method and body. */
const CALLER =
  /^(?:headers|header|get|ip|ips|socket|connection|hostname|host|protocol|secure|cookies|signedCookies|auth|user|id|log|jwtVerify)$/;
/** Headers that differ between the two transports. */
const TRANSPORT_HEADERS = /^(?:accept|content-\w+|last-event-id)$|session/i;
const ANSWERS =
  /^(?:status|code|sendStatus|statusCode|json|send|end|writeHead|setHeader|set|header|headers|vary|type|redirect|locals|on|once|headersSent|setTimeout)$/;

export class Guards {
  /** The paths of the stream and of the new endpoint, and then those of the old POST route. */
  readonly #paths: string[];
  readonly #firstPostPath: number;
  /** The handlers that wrappers are given. The new endpoint's handler takes their place. */
  readonly wrapped = new Set<Binding | undefined>();
  readonly #seen = new Set<Path>();
  #isLeftOut: (path: Path) => boolean = () => false;

  constructor(paths: string[], postPaths: string[]) {
    this.#paths = [...paths, ...postPaths];
    this.#firstPostPath = paths.length;
  }

  /** Checks some of the code of a request handler. `isLeftOut` picks parts that the new endpoint never reaches. */
  checkCode(code: Path[], handler: Path, isLeftOut: (path: Path) => boolean = () => false): void {
    const isChecked = (use: Path): boolean =>
      code.some((part) => isInside(use, part)) && !use.find(isLeftOut);
    const [request, response] = [0, 1].map((index) => {
      const parameter = children(handler, 'params')[index];
      const isTakenApart = index === 0 && is(parameter, 'ObjectPattern');
      if (isTakenApart) this.#checkParts(parameter!, (name, part) => this.#checkRequestPart(name, part));
      else if (parameter && !parameterOf(handler, index)?.constant) this.refuse(parameter);
      return parameterOf(handler, index);
    });
    this.#isLeftOut = isLeftOut;
    for (const use of referencesOf(request).filter(isChecked)) this.#checkRequest(use);
    for (const use of referencesOf(response).filter(isChecked)) this.#checkResponse(use);
    this.#isLeftOut = () => false;
    for (const part of code) checkKeepsNothing(part, handler, isLeftOut);
  }

  /** The result of a test of the request's path, for each of the paths that matter. */
  #resultsOf(test: Path, subject: Path): boolean[] | undefined {
    if (within(test).some((each) => textOf(each)?.includes('?') && !isInside(each, subject)))
      return undefined;
    if (/^[!=]==?$/.test(operatorOf(test))) {
      const text = textOf(child(test, outer(subject).key === 'left' ? 'right' : 'left'));
      return text === undefined
        ? undefined
        : this.#paths.map((path) => (path === text) === operatorOf(test).startsWith('='));
    }
    const method = methodOf(test);
    if (outer(subject).listKey === 'arguments') {
      const list =
        method === 'includes' && is(definitionOf(objectOf(calleeOf(test))), 'ArrayExpression')
          ? textsOf(objectOf(calleeOf(test)))
          : undefined;
      return list && this.#paths.map((path) => list.includes(path));
    }
    const text = method === 'startsWith' ? textOf(argumentsOf(test)[0]) : undefined;
    return text === undefined ? undefined : this.#paths.map((path) => path.startsWith(text));
  }

  #isNew(path: Path): boolean {
    return !this.#seen.has(path) && Boolean(this.#seen.add(path));
  }

  checkFunction(fn: Path): void {
    // Express calls a function of four parameters only for errors.
    if (children(fn, 'params').length < 4) this.checkCode([child(fn, 'body')], fn);
  }

  refuse(path: Path): never {
    throw new Unproven(
      path,
      `This code runs before the old routes and depends on ${quoted(path)}, so it may treat the new endpoint differently. Make its checks cover the new endpoint too.`,
      GUIDE.keys,
    );
  }

  #checkParts(pattern: Path, checkPart: (name: string, part: Path) => void): void {
    for (const entry of children(pattern, 'properties')) {
      if (
        !is(entry, 'ObjectProperty') ||
        (!is(child(entry, 'value'), 'Identifier') && !CALLER.test(nameOf(entry)))
      )
        this.refuse(entry);
      for (const read of declaredBy(child(entry, 'value'))
        .flatMap(referencesOf)
        .filter((each) => !each.find(this.#isLeftOut)))
        checkPart(nameOf(entry), read);
    }
  }

  /** Follows a value into a constant or into the project's own function. False if it goes elsewhere. */
  #follow(value: Path, check: (read: Path) => void, checkPart?: (name: string, part: Path) => void): boolean {
    if (value.listKey === 'arguments' && this.wrapped.has(bindingOf(calleeOf(parentOf(value))))) return true;
    const pattern = value.key === 'init' ? child(parentOf(value), 'id') : undefined;
    const isLive = (read: Path): boolean => !read.find(this.#isLeftOut);
    if (pattern && checkPart && is(pattern, 'ObjectPattern')) {
      this.#checkParts(pattern, checkPart);
      return true;
    }
    const reads = pattern
      ? bindingOf(pattern)?.constant && referencesOf(bindingOf(pattern))
      : readsOfArgument(value);
    if (reads) for (const read of reads) if (isLive(read) && this.#isNew(read)) check(read);
    return Boolean(reads);
  }

  #checkRequest(use: Path): void {
    if (isInLog(use)) return;
    const member = memberOn(use);
    if (member) return this.#checkRequestPart(nameOf(member), member);
    if (
      !this.#follow(
        outer(use),
        (read) => this.#checkRequest(read),
        (name, part) => this.#checkRequestPart(name, part),
      )
    )
      this.refuse(parentOf(outer(use)));
  }

  #checkRequestPart(name: string, part: Path): void {
    if (isInLog(part)) return;
    if (/^(?:headers|header|get)$/.test(name)) return this.#checkHeaders(part);
    if (CALLER.test(name)) return;
    if (name === 'raw') return this.#checkRequest(part);
    if (name === 'query') return this.#checkQuery(part);
    if (/^(?:url|path|originalUrl)$/.test(name))
      return outer(part).key === 'left' && isWrite(parentOf(outer(part)))
        ? this.refuse(part)
        : this.#checkUrl(part);
    if (name === 'method') return this.#checkMethod(part);
    // A property of the project's own, such as `req.startedAt = …`.
    if (name !== 'body' && is(outer(part).parentPath, 'AssignmentExpression') && outer(part).key === 'left')
      return;
    if (
      /^on(?:ce)?$/.test(name) &&
      callOn(part) &&
      /^(?:close|error)$/.test(textOf(argumentsOf(callOn(part)!)[0]) ?? '')
    )
      return;
    this.refuse(part);
  }

  #checkHeaders(headers: Path): void {
    const checkName = (name: string | undefined, part: Path): void => {
      if (TRANSPORT_HEADERS.test(name ?? '') && !isInLog(part)) this.refuse(part);
    };
    const [member, call] = [memberOn(headers), callOn(headers)];
    if (call) checkName(textOf(argumentsOf(call)[0]), call);
    else if (member) checkName(nameOf(member) || textOf(child(member, 'property')), member);
    else this.#follow(outer(headers), (read) => this.#checkHeaders(read), checkName);
  }

  #checkMethod(method: Path): void {
    if (isInLog(method)) return;
    const value = outer(method);
    if (this.#follow(value, (read) => this.#checkMethod(read))) return;
    const test = parentOf(value);
    const other = /^[!=]==?$/.test(operatorOf(test))
      ? textOf(child(test, value.key === 'left' ? 'right' : 'left'))
      : undefined;
    if (other !== 'OPTIONS' && other !== 'HEAD') this.refuse(method);
  }

  #checkQuery(query: Path): void {
    if (isInLog(query)) return;
    const checkName = (name: string | undefined, part: Path): void => {
      if (!name || /session/i.test(name)) this.refuse(part);
    };
    const member = memberOn(query);
    const call = callOn(member);
    if (member) checkName(call ? textOf(argumentsOf(call)[0]) : nameOf(member), member);
    else if (!this.#follow(outer(query), (read) => this.#checkQuery(read), checkName)) this.refuse(query);
  }

  #checkUrl(url: Path): void {
    if (isInLog(url)) return;
    const value = outer(url);
    const parent = parentOf(value);
    const checkPart = (name: string, part: Path): void => {
      if (/^(?:searchParams|query)$/.test(name)) this.#checkQuery(part);
      else if (name === 'pathname') this.#checkUrl(part);
      else this.refuse(part);
    };
    if (this.#follow(value, (read) => this.#checkUrl(read), checkPart)) return;
    // `if (!req.url)` holds for no request.
    if (operatorOf(parent) === '!') return;
    const next = urlMadeFrom(value);
    if (next) return this.#checkUrl(next);
    const member = memberOn(value);
    if (member && !callOn(member)) return checkPart(nameOf(member), member);
    const test = callOn(member) ?? parent;
    const results = this.#resultsOf(test, value);
    // Many servers let the old POSTs through, since only a checked stream gives out a session id.
    const sparesOnlyPosts =
      results && !results.slice(0, this.#firstPostPath).includes(true) && letsThrough(test);
    if (new Set(results).size !== 1 && !sparesOnlyPosts) this.refuse(test);
  }

  #checkResponse(use: Path): void {
    const member = memberOn(use);
    if (member && nameOf(member) === 'raw') return this.#checkResponse(member);
    const isAnswer =
      member &&
      ANSWERS.test(nameOf(member)) &&
      (outer(member).key !== 'left' || nameOf(member) === 'statusCode');
    if (isAnswer || isInLog(use) || is(use.parentPath, 'ReturnStatement')) return;
    if (!this.#follow(outer(use), (read) => this.#checkResponse(read)))
      this.refuse(member ?? parentOf(outer(use)));
  }
}

/** Whether this test, if it holds, leads to nothing but `return next()`. */
function letsThrough(test: Path): boolean {
  const parent = parentOf(test);
  if (operatorOf(parent) === '||') return letsThrough(parent);
  const fn = functionAround(test);
  if (!fn || !is(parent, 'IfStatement')) return false;
  const calls = within(child(parent, 'consequent'), isLog).filter((each) => isCall(each) && !isLog(each));
  const [call] = calls;
  return (
    calls.length === 1 &&
    parent.parentPath === child(fn, 'body') &&
    bindingOf(calleeOf(call!)) === parameterOf(fn, 2) &&
    argumentsOf(call!).length === 0 &&
    !within(child(parent, 'consequent')).some((each) => each.isConditional() || isWrite(each)) &&
    is(statementsOf(child(parent, 'consequent')).at(-1), 'ReturnStatement')
  );
}

function referencesOf(binding: Binding | undefined): Path[] {
  return binding ? referencesTo(binding) : [];
}

/** The expression that parses this URL, gives it a fallback or cuts off its query. */
export function urlMadeFrom(value: Path): Path | undefined {
  const parent = parentOf(value);
  if (/^(?:\|\||\?\?)$/.test(operatorOf(parent)) && value.key === 'left') return parent;
  if (
    value.listKey === 'arguments' &&
    value.key === 0 &&
    (nameOf(calleeOf(parent)) === 'URL' || packageNameOf(calleeOf(parent)) === 'url#parse')
  )
    return parent;
  const split = callOn(memberOn(value));
  const first =
    split && methodOf(split) === 'split' && textOf(argumentsOf(split)[0]) === '?'
      ? memberOn(split)
      : undefined;
  return first && child(first, 'property').isNumericLiteral({ value: 0 }) ? first : undefined;
}
