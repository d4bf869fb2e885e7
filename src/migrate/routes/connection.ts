// How the old routes pass a transport from the GET that makes it to the POSTs that use it.
import type { Binding } from '@babel/traverse';
import { isInLog, onlyReads } from '../proof/effects.ts';
import { quoted, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { isField } from '../source/classes.ts';
import { readsOf } from '../source/flow.ts';
import { exportSiteOf, referencesTo, variableOf } from '../source/modules.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  child,
  children,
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
  outer,
  parameterOf,
  parentOf,
  rootOf,
  startOf,
  statementAround,
  within,
  type Path,
} from '../source/syntax.ts';
import { changeAt, CHANGES, checkOutsideUse, findKept, type Kept } from './kept.ts';
import { checkHandsOnAsItIs } from './message.ts';
import type { Route, Routes } from './routes.ts';
import { isRequestedId, valueOf } from './session-id.ts';

export interface Connection extends Kept {
  /** `new SSEServerTransport(…)`, `server.connect(…)` and `transport.handlePostMessage(…)`. */
  creation: Path;
  connect: Path;
  post?: Path;
  /** What `connect` is called on. */
  server: Path;
  transport: Binding;
  /** How a POST finds its transport: by its session id, in the one variable that the GET sets, or in no reliable way. */
  lookup: 'by-id' | 'single' | 'unreliable';
  /** Statements that start the stream, which `connect()` does too, and throws if it is done twice. */
  doubleStarts: Path[];
}

/** Whether the POST takes its transport from a table that the GET fills under the transport's own id. */
function isFoundById(post: Path, stores: Set<Path>, transport: Binding): boolean {
  let found = valueOf(objectOf(calleeOf(post)));
  if (isMember(found) && nameOf(found) === 'transport') found = valueOf(objectOf(found));
  const [table, key] =
    methodOf(found) === 'get'
      ? [objectOf(calleeOf(found)), argumentsOf(found)[0]]
      : isMember(found) && !nameOf(found)
        ? [objectOf(found), child(found, 'property')]
        : [];
  if (!table || !key || !isRequestedId(key)) return false;
  return [...stores].some((store) => {
    const change = changeAt(store)!;
    const id = change.key && valueOf(change.key);
    const isOwnId =
      id && isMember(id) && /^_?sessionId$/.test(nameOf(id)) && bindingOf(objectOf(id)) === transport;
    return (
      isOwnId &&
      variableOf(rootOf(change.target)) === variableOf(rootOf(table)) &&
      nameOf(change.target) === nameOf(table)
    );
  });
}

/** Whether the one transport variable can become a constant in each route. */
function canBecomeTable(transport: Binding, creation: Path, { stream, messages }: Routes): boolean {
  if (!messages || isField(transport) || !is(transport.path, 'VariableDeclarator')) return false;
  const assignment = parentOf(outer(creation));
  const created = statementAround(assignment);
  const isAfterCreation = (use: Path): boolean =>
    isInside(use, parentOf(created)) && startOf(use) > startOf(created);
  return (
    referencesTo(transport).every((use) => isInside(use, messages.body) || isAfterCreation(use)) &&
    transport.constantViolations.every(
      (write) => write === assignment || (isAfterCreation(write) && functionAround(write) !== stream.handler),
    ) &&
    children(parentOf(transport.path), 'declarations').length === 1 &&
    !exportSiteOf(transport) &&
    assignment.parentPath === created &&
    !isInside(transport.path, stream.handler)
  );
}

/** A variable that the next client overwrites may be read only before anything is awaited. */
function checkReadAtOnce(transport: Binding, creation: Path, connect: Path, { body, handler }: Route): void {
  const late = readsOf(transport).find(
    (use) =>
      isInside(use, body) &&
      !isInLog(use) &&
      (functionAround(use) !== handler ||
        startOf(use) < startOf(creation) ||
        within(body, isFunction).some(
          (each) =>
            is(each, 'AwaitExpression') &&
            startOf(each) > startOf(creation) &&
            endOf(each) < startOf(connect),
        )),
  );
  if (late)
    throw new Unproven(
      late,
      `${quoted(parentOf(late))} relies on there being one transport. Keep the transports in a table by session id, and decide which of them this line means.`,
      GUIDE.factory,
    );
}

function findDoubleStarts({ body, handler }: Route, transport: Binding, connect: Path): Path[] {
  return within(body, (each) => isFunction(each) || is(each, 'IfStatement', 'CatchClause')).filter(
    (statement) => {
      const call = is(statement, 'ExpressionStatement') ? inner(child(statement, 'expression')) : statement;
      if (call === statement || !isCall(call) || !argumentsOf(call).every(onlyReads)) return false;
      const owner = bindingOf(rootOf(call));
      if (owner === transport) return methodOf(call) === 'start';
      const starts = /^(?:writeHead|flushHeaders|write)$/.test(methodOf(call));
      return starts && owner === parameterOf(handler, 1) && startOf(call) < startOf(connect);
    },
  );
}

/** Express's `res.set(…)` returns the response, so it can stand for it. */
function setsHeader(argument: Path, handler: Path): boolean {
  if (!/^(?:set|setHeader|header)$/.test(methodOf(argument))) return false;
  return (
    bindingOf(objectOf(calleeOf(argument))) === parameterOf(handler, 1) &&
    argumentsOf(argument).every(onlyReads)
  );
}

export function findConnection(routes: Routes, creation: Path): Connection {
  const { stream, messages, post } = routes;
  const made = outer(creation);
  const transport = bindingOf(child(parentOf(made), made.key === 'init' ? 'id' : 'left'));
  const [connect, second] = within(stream.body, isFunction).filter(
    (each) =>
      methodOf(each) &&
      !CHANGES.test(methodOf(each)) &&
      argumentsOf(each).length === 1 &&
      bindingOf(argumentsOf(each)[0]) === transport,
  );
  if (
    !transport ||
    !connect ||
    second ||
    !argumentsOf(creation).every((each) => onlyReads(each) || setsHeader(each, stream.handler))
  )
    throw new Unproven(
      creation,
      'This transport is not kept in a plain variable and connected in the same route. Make a server for each client here, and keep the transports in a table by session id.',
      GUIDE.factory,
    );
  if (post) checkHandsOnAsItIs(post);
  const server = objectOf(calleeOf(connect));
  const both = messages ? [stream, messages] : [stream];
  const kept = findKept(both, [transport, bindingOf(rootOf(server)), parameterOf(stream.handler, 1)]);

  let lookup: Connection['lookup'] =
    post && isFoundById(post, kept.stores, transport) ? 'by-id' : 'unreliable';
  if (!isInside(transport.path, stream.body)) {
    const isSingle = post && bindingOf(objectOf(calleeOf(post))) === transport && kept.tables.size === 0;
    if (isSingle && canBecomeTable(transport, creation, routes)) lookup = 'single';
    else {
      checkReadAtOnce(transport, creation, connect, stream);
      kept.tables.add(transport);
    }
  }
  for (const binding of [...kept.tables, ...kept.notes]) {
    for (const use of readsOf(binding))
      if (!both.some(({ body }) => isInside(use, body))) checkOutsideUse(use, kept.tables.has(binding));
  }
  const doubleStarts = findDoubleStarts(stream, transport, connect);
  return { creation, connect, post, server, transport, lookup, ...kept, doubleStarts };
}
