// Adds imports and exports in the module style that each file already has.
import type { Binding } from '@babel/traverse';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { exportSiteOf, importOf } from '../source/modules.ts';
import { fileOf, sourceOf } from '../source/project.ts';
import {
  bindingOf,
  calleeOf,
  child,
  children,
  inner,
  is,
  isCall,
  parentOf,
  rootOf,
  statementAround,
  within,
  type Path,
} from '../source/syntax.ts';
import { Editor } from './editor.ts';

/** Adds a statement after the one that imports `sibling`, and of the same kind. `moduleFor` maps its module's name. */
export function importBeside(
  sibling: Path,
  names: string,
  editor: Editor,
  moduleFor = (name: string): string => name,
): void {
  const statement = statementAround(bindingOf(rootOf(sibling))?.path ?? sibling);
  const file = editor.at(statement);
  const loader = within(statement).find((each) => fileOf(statement).loads.has(each));
  if (!loader)
    throw new Unproven(
      sibling,
      'Import this name directly from its module, and run this command again.',
      GUIDE.stateless,
    );
  const module = moduleFor(
    sourceOf(isCall(loader) ? children(loader, 'arguments')[0]! : child(loader, 'source')),
  );
  if (!isCall(loader)) return file.addAfter(statement, file.code`import { ${names} } from ${module};`);
  file.addAfter(
    statement,
    file.code`const { ${names} } = ${is(calleeOf(loader), 'Import') ? 'await import' : 'require'}(${module});`,
  );
}

/** Imports `name` wherever one of these uses imports the server. An import that has no use left is replaced. */
export function importInstead(uses: Path[], name: string, server: Binding, editor: Editor): void {
  const foreign = uses.filter((use) => fileOf(use) !== fileOf(server.path));
  for (const local of new Set(foreign.map((use) => bindingOf(use)))) {
    const use = foreign.find((each) => bindingOf(each) === local)!;
    if (!local || importOf(use)?.from !== fileOf(server.path))
      throw new Unproven(
        use,
        'Import the server by name, directly from the file that makes it, and run this command again.',
        GUIDE.factory,
      );
    const isSpent = local.referencePaths.every((each) => uses.includes(each));
    const file = editor.at(use);
    const declared = is(local.path, 'VariableDeclarator') ? child(local.path, 'id') : local.path;
    const entry = is(declared, 'ObjectPattern')
      ? children(declared, 'properties').find((each) => child(each, 'value').node === local.identifier)
      : is(declared, 'ImportSpecifier')
        ? declared
        : undefined;
    const isWhole = is(declared, 'Identifier')
      ? isCall(inner(child(local.path, 'init')))
      : children(parentOf(declared), 'specifiers').length === 1;
    if (entry) file.replace(entry, isSpent ? name : `${sourceOf(entry)}, ${name}`);
    else if (isSpent && isWhole) file.replace(declared, `{ ${name} }`);
    else importBeside(use, name, editor);
  }
}

/** How to export a new name from the server's file: a keyword, or for CommonJS, a statement beside the server's export. */
export function exportBeside(server: Binding, name: string, editor: Editor): string {
  const site = statementAround(exportSiteOf(server)!);
  if (!is(site, 'ExpressionStatement')) return 'export ';
  const file = editor.at(site);
  file.addAfter(site, file.code`module.exports.${name} = ${name};`);
  return '';
}
