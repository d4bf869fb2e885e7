// Sorts every statement of an old route: it runs the connection, or it is a check to copy, or it stops the rewrite.
import { failsIfMissing, onlyReads } from '../proof/effects.ts';
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { mentions } from '../source/modules.ts';
import {
  calleeOf,
  chainOf,
  child,
  children,
  declaredBy,
  inner,
  is,
  isCall,
  isFunction,
  isInside,
  objectOf,
  startOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { functionOf } from '../source/values.ts';
import type { Connection } from './connection.ts';
import { asksOnlyPresence } from './presence.ts';
import { refuseMessages, type Route } from './routes.ts';
import { Routine } from './routine.ts';

export interface Checks {
  route: Route;
  /** The statements to run again on the new endpoint, in order. */
  statements: Path[];
  /** Whether a `catch` of the old route stood round any of them. */
  areCaught: boolean;
  /** The first statement that finds, opens or answers for a connection. */
  firstWork?: Path;
}

function looksLikeCheck(statement: Path): boolean {
  const leaves = within(statement, isFunction).some((each) => is(each, 'ReturnStatement', 'ThrowStatement'));
  if (is(statement, 'IfStatement', 'TryStatement')) return leaves;
  const value = is(statement, 'ExpressionStatement') ? inner(child(statement, 'expression')) : undefined;
  return value ? isCall(value) && Boolean(functionOf(calleeOf(value))) : is(statement, 'VariableDeclaration');
}

function refuse(path: Path): never {
  if (within(path).some((each) => chainOf(each) === 'process.exit()'))
    throw new Unproven(
      path,
      'This ends the process when one client leaves, which would cut off every other client. Remove it.',
      GUIDE.factory,
    );
  throw new Unproven(
    path,
    `${quoted(path)} may check the caller, or keep something for this connection. If the new endpoint needs it too, do it there for each request. If not, move it out of the route and run this command again.`,
    GUIDE.keys,
  );
}

/** Whether this answers with success, as a POST route does that was never finished. */
function onlyAccepts(statement: Path): boolean {
  return (
    is(statement, 'ExpressionStatement', 'ReturnStatement', 'CallExpression', 'TryStatement') &&
    !within(statement, (each) => is(each, 'CatchClause')).some(
      (each) => each.isConditional() || (each.isNumericLiteral() && each.node.value >= 300),
    )
  );
}

/** `handled` are the statements that are judged or mended elsewhere. */
export function checksIn(route: Route, connection: Connection, handled: Path[]): Checks {
  const routine = new Routine(route, connection);
  const work = [connection.connect, connection.post].find((call) => call && isInside(call, route.body));
  const found: Checks = { route, statements: [], areCaught: false };
  const values: Path[] = [];

  function sort(statement: Path, isCaught: boolean): void {
    routine.culprit = undefined;
    if (handled.includes(statement)) return;
    const isAboutConnection = routine.isAboutConnection(statement);
    const addCheck = (): void => {
      found.statements.push(statement);
      found.areCaught ||= isCaught;
    };
    if (is(statement, 'TryStatement') && (isAboutConnection || (!work && onlyAccepts(statement)))) {
      for (const each of statementsOf(child(statement, 'block'))) sort(each, true);
      for (const part of ['handler.body', 'finalizer']) {
        const block = child(statement, part.split('.')[0]!).node && child(statement, part);
        if (block && !routine.allows(block, 'over')) refuse(routine.culprit ?? block);
      }
    } else if (is(statement, 'VariableDeclaration') && !isAboutConnection && isValue(statement)) {
      if (within(statement).some(failsIfMissing)) addCheck();
      else values.push(statement);
    } else {
      const mayAnswer =
        isAboutConnection ||
        (is(statement, 'IfStatement') && asksOnlyPresence(child(statement, 'test'), routine.plumbing)) ||
        (work ? startOf(statement) > startOf(work) : onlyAccepts(statement));
      if (routine.allows(statement, mayAnswer ? 'answering' : 'plain')) {
        if (mayAnswer && !onlyReads(statement)) found.firstWork ??= statement;
      } else if (!isAboutConnection && looksLikeCheck(statement)) addCheck();
      else refuse(routine.culprit ?? statement);
    }
  }
  for (const statement of statementsOf(route.body)) sort(statement, false);
  // A lookup such as `isAllowed && table[id]` is a guard, though it has no `if`.
  const { post } = connection;
  if (post && post === work && !asksOnlyPresence(objectOf(calleeOf(post)), routine.plumbing))
    refuseMessages(post);

  for (const value of values.toReversed()) {
    if (found.statements.some((statement) => mentions(statement, new Set(declaredBy(value)))))
      found.statements.push(value);
  }
  found.statements.sort((a, b) => startOf(a) - startOf(b));
  const limit = found.statements.find((statement) =>
    mentions(statement, new Set([...routine.plumbing, ...connection.notes])),
  );
  if (limit)
    throw new Unproven(
      limit,
      'This check depends on the open connections, and the new endpoint has none. Decide what limit the new endpoint needs.',
      GUIDE.keys,
    );
  return found;
}

/** A variable with no value yet is left to `Routine`, since a timer may be put in it. */
const isValue = (statement: Path): boolean =>
  onlyReads(statement) && children(statement, 'declarations').every((each) => child(each, 'init').node);
