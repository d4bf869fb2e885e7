// The allow-list of what an old route may do to run its connection, and that the new endpoint can do without.
import type { Binding } from '@babel/traverse';
import { failsIfMissing, isClock, isLog, isWrite, onlyReads, targetOf } from '../proof/effects.ts';
import { calleesOf } from '../source/flow.ts';
import { mentions, variableOf } from '../source/modules.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  children,
  declaredBy,
  endOf,
  functionAround,
  inner,
  is,
  isCall,
  isFunction,
  isInside,
  isMember,
  methodOf,
  nameOf,
  objectOf,
  operatorOf,
  parameterOf,
  rootOf,
  startOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf, textOf } from '../source/values.ts';
import type { Connection } from './connection.ts';
import { CHANGES, isAboutCaller } from './kept.ts';
import { onlyAnswers, onlyCollects, parsesText } from './message.ts';
import { asksOnlyPresence } from './presence.ts';
import type { Route } from './routes.ts';
import { readsAnyId } from './session-id.ts';

/**
 * What code may do depends on how it was reached.
 * `chosen`: by a test that may be about the caller, so it may only log and tune the connection.
 * `plain`: always, so it may also open, keep and drop the connection.
 * `answering`: by the state of the connection alone, so it may also answer.
 * `over`: after the connection has closed or failed, where nothing is left to guard.
 */
export type Reach = 'chosen' | 'plain' | 'answering' | 'over';

const TUNING =
  /^(?:\.raw)?(?:\.socket|\.connection)?\.(?:setHeader|header|set|setTimeout|setNoDelay|setKeepAlive|hijack|flush)\(\)$/;

export class Routine {
  readonly #route: Route;
  readonly #connection: Connection;
  readonly #request: Binding | undefined;
  readonly #response: Binding | undefined;
  /** The variables that belong to the old transport: its tables, session id and timers. */
  readonly plumbing: Set<Binding | undefined>;
  /** The innermost statement that is not routine, to name in a step. */
  culprit: Path | undefined;

  constructor(route: Route, connection: Connection) {
    this.#route = route;
    this.#connection = connection;
    this.#request = parameterOf(route.handler, 0);
    this.#response = parameterOf(route.handler, 1);
    const server = bindingOf(rootOf(connection.server));
    const isShared = !server || !isInside(server.path, route.body);
    this.plumbing = new Set([connection.transport, ...connection.tables, ...(isShared ? [] : [server])]);
  }

  isAboutConnection(code: Path): boolean {
    const { connect, post } = this.#connection;
    return (
      mentions(code, this.plumbing) ||
      within(code).some((each) => readsAnyId(each) || each === connect || each === post)
    );
  }

  allows(statement: Path, reach: Reach): boolean {
    const result = this.#judge(statement, reach);
    if (result) this.culprit = undefined;
    else this.culprit ??= statement;
    return result;
  }

  #judge(statement: Path, reach: Reach): boolean {
    const all = (key: string, own = reach): boolean =>
      statementsOf(child(statement, key)).every((each) => this.allows(each, own));
    if (!statement.isStatement()) return this.#allowsExpression(statement, reach);
    if (is(statement, 'BlockStatement'))
      return statementsOf(statement).every((each) => this.allows(each, reach));
    if (is(statement, 'ExpressionStatement'))
      return this.#allowsExpression(child(statement, 'expression'), reach);
    if (is(statement, 'ReturnStatement', 'ThrowStatement')) {
      const value = child(statement, 'argument');
      return mayAnswer(reach) && (!value.node || onlyReads(value) || this.#allowsExpression(value, reach));
    }
    if (is(statement, 'TryStatement')) {
      const isCaught = Boolean(child(statement, 'handler').node);
      return all('block') && (!isCaught || all('handler.body', afterFailure(reach))) && all('finalizer');
    }
    if (is(statement, 'IfStatement')) {
      const test = child(statement, 'test');
      const own = reach === 'over' || this.#testsOnlyConnection(test) ? reach : 'chosen';
      return onlyReads(test) && all('consequent', own) && all('alternate', own);
    }
    if (is(statement, 'ForOfStatement')) {
      const [list, item] = [child(statement, 'right'), child(statement, 'left')];
      if (!onlyReads(list) || !this.#testsOnlyConnection(list) || !this.#testsOnlyConnection(item))
        return false;
      this.#adopt(item);
      return all('body');
    }
    if (is(statement, 'BreakStatement', 'ContinueStatement')) return mayAnswer(reach);
    if (!is(statement, 'VariableDeclaration')) return is(statement, 'EmptyStatement');
    return children(statement, 'declarations').every((declarator) => {
      const value = child(declarator, 'init');
      // A function such as `cleanUp` is judged where it is used.
      if (isFunction(value) && this.isAboutConnection(value)) return true;
      const isRead = !value.node || onlyReads(value) || parsesText(value);
      if (!isRead && !this.#allowsExpression(value, reach === 'answering' ? 'plain' : reach)) return false;
      // A value that mixes in anything else about the caller must not pass for a test of the session.
      if (!isRead || this.#testsOnlyConnection(declarator)) this.#adopt(declarator);
      return !within(declarator).some((each) => failsIfMissing(each) && !this.#testsOnlyConnection(each));
    });
  }

  #adopt(declaration: Path): void {
    for (const binding of declaredBy(declaration)) this.plumbing.add(binding);
  }

  #testsOnlyConnection(test: Path): boolean {
    return asksOnlyPresence(test, new Set([...this.plumbing, this.#response]));
  }

  #allowsCallback(callback: Path | undefined, reach: Reach): boolean {
    if (!callback || chainOf(callback).startsWith('console.') || nameOf(callback) === 'next') return true;
    const fn = functionOf(callback);
    if (!fn || !isInside(fn, this.#route.body)) return false;
    // A function that is named before its own end may call itself.
    if (fn !== callback && startOf(callback) < endOf(fn)) return false;
    for (const parameter of children(fn, 'params')) this.#adopt(parameter);
    return this.allows(child(fn, 'body'), reach);
  }

  #allowsExpression(expression: Path, reach: Reach): boolean {
    const value = inner(expression);
    const { creation, connect, post, stores } = this.#connection;
    if (operatorOf(value) === 'void') return this.#allowsExpression(child(value, 'argument'), reach);
    if (value === post || value === connect || value === creation || stores.has(value))
      return reach === 'plain' || reach === 'answering';
    if (isLog(value)) return onlyReads(value);
    // An id such as `client-${++count}`.
    if (is(value, 'TemplateLiteral'))
      return children(value, 'expressions').every(
        (each) => isClock(each) || this.#allowsExpression(each, reach),
      );
    if (isWrite(value)) return this.#allowsWrite(value, reach);
    if (isCall(value)) return this.#allowsCall(value, reach);
    return (
      is(value, 'NewExpression') &&
      nameOf(calleeOf(value)) === 'Promise' &&
      within(value).every(
        (each) =>
          !isCall(each) ||
          isLog(each) ||
          /^on(?:ce)?$/.test(methodOf(each)) ||
          bindingOf(calleeOf(each))?.kind === 'param',
      )
    );
  }

  #allowsCall(call: Path, reach: Reach): boolean {
    const method = methodOf(call);
    const [first, second] = argumentsOf(call);
    if (/^(?:then|catch|finally)$/.test(method))
      return (
        this.#allowsExpression(objectOf(calleeOf(call)), reach) &&
        [first, second].every((each) => this.#allowsCallback(each, afterFailure(reach)))
      );
    const root = rootOf(call);
    const owner = variableOf(root);
    const action = chainOf(call).slice(chainOf(root).length);
    if (!owner)
      return (
        /^clear(?:Interval|Timeout)\(\)$/.test(chainOf(call)) ||
        ((chainOf(call) === 'setInterval()' || (chainOf(call) === 'setTimeout()' && reach === 'over')) &&
          this.#allowsCallback(first, reach === 'plain' ? 'answering' : reach))
      );
    if (!argumentsOf(call).every((each) => isFunction(each) || onlyReads(each))) return false;
    const { connect, notes, transport } = this.#connection;
    const isStreaming =
      isInside(connect, this.#route.body) &&
      (startOf(call) > startOf(connect) || functionAround(call) !== this.#route.handler);
    if (owner === this.#request || owner === this.#response) {
      if (!/^(?:\.raw)?(?:\.socket)?\.on(?:ce)?\(\)$/.test(action))
        return (
          TUNING.test(action) ||
          (owner === this.#response && (mayAnswer(reach) || (method === 'write' && isStreaming)))
        );
      const event = textOf(first) ?? '';
      if (event === 'data') return Boolean(second && onlyCollects(second, this.#route));
      if (event === 'end') return this.#allowsCallback(second, reach);
      return /^(?:close|error|finish|aborted)$/.test(event) && this.#allowsCallback(second, 'over');
    }
    if (mayAnswer(reach) && onlyAnswers(call, this.#route)) return true;
    if (owner === parameterOf(this.#route.handler, 2)) return mayAnswer(reach) && first !== undefined;
    if (notes.has(owner))
      return (
        CHANGES.test(method) && !argumentsOf(call).some((each) => isAboutCaller(each, this.#route.handler))
      );
    if (owner === transport && method === 'send') return /ping|heartbeat|keep-?alive/i.test(sourceOf(call));
    if (method === 'close') return this.#allowsClose(call, owner, reach);
    if (this.plumbing.has(owner)) return reach !== 'chosen' && /^(?:delete|splice|unref)$/.test(method);
    // A function such as `cleanUp`, written in the route.
    return !method && !first && this.#allowsCallback(calleeOf(call), reach);
  }

  /** Closing anything else, or at any other time, might end another client's connection. */
  #allowsClose(call: Path, owner: Binding, reach: Reach): boolean {
    const { connect, server, transport } = this.#connection;
    if (owner === transport || (this.plumbing.has(owner) && isInside(owner.path, this.#route.body)))
      return reach === 'over';
    // A shared class of the project's own may close more than its server.
    if (owner !== variableOf(rootOf(server)) || calleesOf(call).length > 0) return false;
    // Some routes close the shared server for the next client, which now has a server of its own.
    const makesRoom = startOf(call) < startOf(connect) && functionAround(call) === functionAround(connect);
    return reach === 'over' || (makesRoom && reach !== 'chosen');
  }

  #allowsWrite(write: Path, reach: Reach): boolean {
    const target = inner(targetOf(write));
    const owner = variableOf(rootOf(target));
    const value = is(write, 'AssignmentExpression') ? inner(child(write, 'right')) : undefined;
    if (!owner) return false;
    if (this.#connection.notes.has(owner))
      return !value || (onlyReads(value) && !isAboutCaller(value, this.#route.handler));
    if (owner === this.#response) return nameOf(target) === 'statusCode';
    const isOwn = this.plumbing.has(owner) || owner === variableOf(rootOf(this.#connection.server));
    if (isOwn && isMember(target) && /^on(?:close|error)$/.test(nameOf(target)))
      return this.#allowsCallback(value, 'over');
    if (!this.plumbing.has(owner)) return false;
    if (value && chainOf(value) === 'setInterval()') return this.#allowsExpression(value, reach);
    if (reach === 'chosen') return false;
    if (
      !value ||
      value === this.#connection.creation ||
      is(value, 'NullLiteral') ||
      nameOf(value) === 'undefined'
    )
      return true;
    const isLookup =
      is(target, 'Identifier') && isInside(owner.path, this.#route.body) && this.#testsOnlyConnection(value);
    if (isLookup && onlyReads(value)) return true;
    // A time stamp on an entry, or a table that is filtered.
    return (
      /^Date\.now\(\)$|^newDate\(\)$/.test(sourceOf(value).replaceAll(' ', '')) ||
      (reach === 'over' && onlyReads(value))
    );
  }
}

const mayAnswer = (reach: Reach): boolean => reach === 'answering' || reach === 'over';
const afterFailure = (reach: Reach): Reach => (reach === 'chosen' ? reach : 'over');
