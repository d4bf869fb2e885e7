// Moves the set-up of a shared server into a plain factory.
import type { Binding } from '@babel/traverse';
import { checkRepeatable, type Building } from '../proof/repeatable.ts';
import { nameUsed, type TracedServer } from '../proof/server.ts';
import { isDeferred } from '../proof/state.ts';
import { quoted, stepAt, Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import type { Route } from '../routes/routes.ts';
import { isField } from '../source/classes.ts';
import { mentionsOf, usesOf } from '../source/flow.ts';
import { bindingAt, exportSiteOf, isImported, originOf, referencesTo } from '../source/modules.ts';
import { fileOf, sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  callOn,
  child,
  children,
  initialValueOf,
  is,
  isAsync,
  isCall,
  isFunction,
  isInside,
  nameOf,
  outer,
  parentOf,
  startOf,
  statementsOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { Editor } from './editor.ts';
import { awaits, FACTORY_NAMES, factoryCode } from './factory-code.ts';
import type { Factory } from './factory.ts';
import { exportBeside, importInstead } from './imports.ts';

interface Context {
  editor: Editor;
  building: Building;
}

function refuseOrigin(path: Path): never {
  throw new Unproven(
    path,
    `${quoted(path)} is not a constant that holds one new server. Write a function that makes the server and registers its tools, and call it for each client.`,
    GUIDE.factory,
  );
}

function checkMakesServer(value: Path, building: Building): void {
  checkRepeatable(value, building);
  if (!building.checked.has(building.server.made)) refuseOrigin(value);
}

/** The whole statement that declares a server, and the expression that makes it. */
function declarationOf(server: Binding, { building }: Context): { statement: Path; value: Path } {
  if (
    isField(server) ||
    !initialValueOf(server) ||
    children(parentOf(server.path), 'declarations').length > 1
  )
    refuseOrigin(server.path);
  const value = child(server.path, 'init');
  checkMakesServer(value, building);
  const declaration = parentOf(server.path);
  return {
    statement: is(declaration.parentPath, 'ExportNamedDeclaration') ? parentOf(declaration) : declaration,
    value,
  };
}

/** The statements beside the declaration that hold these registrations. Throws unless they can be moved whole. */
function gather(declaration: Path, mentions: Path[], { building }: Context): Path[] {
  const statements = mentions.map(
    (mention) => mention.find((each) => each.parentPath === declaration.parentPath) as Path | null,
  );
  const isMovable = (statement: Path | null, index: number): boolean =>
    statement !== null &&
    startOf(statement) > startOf(declaration) &&
    mentions[index]!.findParent(isDeferred) === declaration.findParent(isDeferred) &&
    is(
      statement,
      'ExpressionStatement',
      'IfStatement',
      'ForOfStatement',
      'ForInStatement',
      'ForStatement',
      'TryStatement',
    ) &&
    !within(statement, isFunction).some(
      (each) => is(each, 'ReturnStatement') || each.isVariableDeclaration({ kind: 'var' }),
    );
  if (!statements.every(isMovable)) refuseOrigin(declaration);
  const distinct = [...new Set(statements as Path[])].sort((a, b) => startOf(a) - startOf(b));
  for (const statement of distinct) checkRepeatable(statement, building);
  return distinct;
}

/** Turns a shared server into a function. `served` are the mentions that lead to the old route. Returns its call there. */
function fromShared(served: Path[], context: Context): string {
  const { editor } = context;
  const origin = originOf(served[0]!);
  const server = (isImported(origin) ? undefined : bindingAt(origin)) ?? refuseOrigin(served[0]!);
  if (server.kind === 'param') return fromParameter(server, served, context);
  const aliased = initialValueOf(server);
  const isOnlyAlias =
    is(aliased, 'Identifier') &&
    !exportSiteOf(server) &&
    server.referencePaths.every((use) => served.includes(use));
  if (aliased && isOnlyAlias && children(parentOf(server.path), 'declarations').length === 1) {
    editor.at(aliased).removeLines(parentOf(server.path));
    return fromShared([aliased], context);
  }
  const { statement: declaration, value } = declarationOf(server, context);
  const others = referencesTo(server).filter((mention) => !served.includes(mention));
  const registering = others.filter((mention) =>
    usesOf(mention).some((use) => !/^(?:connect|close)$/.test(nameUsed(use))),
  );
  const kept = others.filter((mention) => !registering.includes(mention));
  const exportSite = exportSiteOf(server);
  const isTypeUsed = server.referencePaths.some((use) => use.findParent((each) => each.isTSType()));
  const file = editor.at(declaration);

  const statements = gather(declaration, registering, context);
  const end = statements.at(-1) ?? declaration;
  const isUsedEarly = [
    ...kept,
    ...(exportSite && !isInside(exportSite, declaration) ? [exportSite] : []),
  ].some(
    (use) =>
      fileOf(use) === fileOf(end) &&
      startOf(use) < end.node.end! &&
      (!use.findParent(isDeferred) || use.findParent(isDeferred) === end.findParent(isDeferred)),
  );
  if (isUsedEarly) refuseOrigin(declaration);
  const isNeeded = kept.length > 0 || exportSite !== undefined || isTypeUsed;

  // `const server = createServer()` has its factory already.
  if (
    statements.length === 0 &&
    isCall(value) &&
    argumentsOf(value).length === 0 &&
    isInside(served[0]!, parentOf(declaration)) &&
    served[0]!.scope.getBinding(nameOf(child(value, 'callee'))) === bindingOf(child(value, 'callee'))
  ) {
    if (!isNeeded) file.removeLines(declaration);
    return sourceOf(value);
  }

  const name = editor.freeName(FACTORY_NAMES, declaration, ...served);
  const crossesFiles = served.some((use) => fileOf(use) !== fileOf(declaration));
  const keyword = crossesFiles ? exportBeside(server, name, editor) : '';
  importInstead(served, name, server, editor);
  const call = `${awaits([declaration, ...statements]) ? 'await ' : ''}${name}()`;
  const shared = file.code`\n\n${is(declaration, 'ExportNamedDeclaration') ? 'export ' : ''}const ${server.identifier.name} = ${call};`;
  file.replaceLines(
    end,
    keyword + factoryCode(name, server, [declaration, ...statements], end, editor) + (isNeeded ? shared : ''),
  );
  for (const statement of [declaration, ...statements].slice(0, -1)) file.removeLines(statement);
  return call;
}

/** A function that was handed the shared server is handed a function that makes one. */
function fromParameter(parameter: Binding, served: Path[], context: Context): string {
  const { editor } = context;
  const fn = parameter.scope.path as Path;
  const calls = is(fn.parentPath, 'ClassBody') ? [] : mentionsOf(fn).map(callOn);
  const argument =
    calls.length === 1 && calls[0] && is(parameter.path, 'Identifier')
      ? argumentsOf(calls[0])[parameter.path.key as number]
      : undefined;
  if (!argument || !parameter.constant || referencesTo(parameter).some((use) => !served.includes(use)))
    refuseOrigin(parameter.path);
  let call = editor.at(argument).copy(argument);
  if (is(argument, 'Identifier')) call = fromShared([argument], context);
  else checkMakesServer(argument, context.building);
  if (call.startsWith('await ') || outer(argument) !== argument) refuseOrigin(argument);
  editor.at(argument).replace(argument, /^(\w+)\(\)$/.exec(call)?.[1] ?? `() => ${call}`);
  const name = editor.freeName(['makeServer'], fn);
  const type = child(parameter.path, 'typeAnnotation');
  editor
    .at(fn)
    .replace(parameter.path, type.node ? `${name}: () => ${sourceOf(child(type, 'typeAnnotation'))}` : name);
  return `${name}()`;
}

/** Throws unless the old route names a variable whose whole set-up can run for each client. */
export function moveIntoFactory(
  { body, handler }: Route,
  server: Path,
  traced: TracedServer,
  editor: Editor,
): Factory {
  const building: Building = { server: traced, checked: new Set(), logs: [], wasShared: true };
  const context = { editor, building };
  const binding = bindingOf(server);
  if (!binding || isField(binding) || isInside(binding.path, handler)) refuseOrigin(server);

  const served = binding.referencePaths.filter((use) => isInside(use, body));
  const call = fromShared(served, context);
  const file = editor.at(server);
  if (call.startsWith('await ') && !isAsync(handler)) refuseOrigin(server);
  if (served.length === 1 && !call.startsWith('await ')) file.replace(server, call);
  else
    file.addBefore(
      statementsOf(body).find((statement) => served.some((use) => isInside(use, statement)))!,
      file.code`const ${nameOf(server)} = ${call};`,
    );
  const notes = building.logs
    .slice(0, 1)
    .map((log) =>
      stepAt(
        log,
        'This log line is now printed each time a server is built, which is once for each request. Remove it if that is too often.',
        GUIDE.factory,
      ),
    );
  if (binding.kind === 'param')
    notes.push(
      stepAt(
        binding.path,
        'This parameter is now a function that makes a server. Change any caller that the entry file does not import, such as a test.',
        GUIDE.factory,
      ),
    );
  return { setup: [], server: call, notes };
}
