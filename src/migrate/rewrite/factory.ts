// Gives each client a server of its own.
import type { Binding } from '@babel/traverse';
import { onlyReads } from '../proof/effects.ts';
import { checkRepeatable, type Building } from '../proof/repeatable.ts';
import { traceServer } from '../proof/server.ts';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE, type Step } from '../result.ts';
import type { Connection } from '../routes/connection.ts';
import { checkCanMove, type Route, type Routes } from '../routes/routes.ts';
import { mentions } from '../source/modules.ts';
import {
  bindingOf,
  declaredBy,
  is,
  isFunction,
  isInside,
  nameOf,
  outer,
  parameterOf,
  parentOf,
  rootOf,
  startOf,
  statementAround,
  statementsOf,
  topStatementAround,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { Editor } from './editor.ts';
import { awaits, FACTORY_NAMES, factoryCode } from './factory-code.ts';
import { replayRegistrations } from './replay.ts';
import { moveIntoFactory } from './shared-server.ts';

export interface Factory {
  /** The statements that the new endpoint needs before `server`. */
  setup: Path[];
  /** The expression to connect at the new endpoint. */
  server: string;
  notes: Step[];
}

/** The statements of the old route that make its server, and what they need, in order. */
export function setupIn(
  { body, handler }: Route,
  { server, transport, connect, stores }: Connection,
): Path[] {
  const isLocal = (binding: Binding | undefined): binding is Binding =>
    Boolean(binding && isInside(binding.path, body)) && binding !== transport;
  const root = bindingOf(rootOf(server));
  const connection = new Set([transport, parameterOf(handler, 0), parameterOf(handler, 1)]);
  const block = isLocal(root) ? statementsOf(parentOf(statementAround(root.path))) : [];
  const isSetUp = (statement: Path): boolean =>
    mentions(statement, new Set([root])) &&
    !mentions(statement, connection) &&
    !is(statement, 'VariableDeclaration') &&
    !onlyReads(statement) &&
    !within(statement, isFunction).some(
      (each) =>
        each === connect || stores.has(each) || nameOf(each) === 'onclose' || is(each, 'ReturnStatement'),
    );
  const needed = new Set([server, ...block.filter(isSetUp)]);
  for (const code of needed) {
    for (const binding of variablesIn(code).map(bindingOf))
      if (isLocal(binding) && !isInside(binding.path, code)) needed.add(statementAround(binding.path));
  }
  return [...needed].slice(1).sort((a, b) => startOf(a) - startOf(b));
}

/** Moves a server that is written out in the old route into a function, which both routes call. */
function extract(setup: [Path, ...Path[]], server: Path, { first, stream }: Routes, editor: Editor): string {
  const root = bindingOf(server);
  const usedElsewhere = setup
    .flatMap(declaredBy)
    .flatMap((binding) => (binding === root ? [] : binding.referencePaths))
    .find((use) => !setup.some((statement) => isInside(use, statement)));
  if (!root?.constant || usedElsewhere)
    throw new Unproven(
      usedElsewhere ?? server,
      'The server is built inside this route. Move that code into a function that returns the server, and run this command again.',
      GUIDE.factory,
    );
  const isBeside = isInside(stream.body, parentOf(first));
  const place = isBeside ? first : topStatementAround(server);
  checkCanMove(setup, place);
  const file = editor.at(server);
  const name = editor.freeName(FACTORY_NAMES, server);
  const call = `${awaits(setup) ? 'await ' : ''}${name}()`;
  file.addBefore(place, `${factoryCode(name, root, setup, place, editor)}\n`);
  for (const statement of setup) {
    if (statement !== statementAround(root.path)) file.removeLines(statement);
    else file.replaceLines(statement, file.code`const ${root.identifier.name} = ${call};`);
  }
  return call;
}

/** The edits come with the factory, because one way may be given up half done for another. */
export function makeFactory(routes: Routes, connection: Connection, setup: Path[]): [Factory, Editor] {
  const { server } = connection;
  const traced = traceServer(routes, connection);
  const building: Building = { server: traced, checked: new Set(), logs: [], wasShared: false };
  checkCanMove([...setup, server], routes.last);
  for (const code of [...setup, server]) checkRepeatable(code, building);
  const editor = new Editor();
  const asItIs = { setup, server: editor.at(server).copy(outer(server)), notes: [] };

  if (building.checked.has(traced.made)) {
    const isWrittenOut = [traced.made, ...traced.registrations].some((code) =>
      setup.some((statement) => isInside(code, statement)),
    );
    if (!isWrittenOut) return [asItIs, editor];
    return [{ setup: [], server: extract(setup as [Path], server, routes, editor), notes: [] }, editor];
  }
  try {
    const trial = new Editor();
    return [moveIntoFactory(routes.stream, server, traced, trial), trial];
  } catch (error) {
    if (!(error instanceof Unproven)) throw error;
    return [{ ...asItIs, notes: [replayRegistrations(traced, editor)] }, editor];
  }
}
