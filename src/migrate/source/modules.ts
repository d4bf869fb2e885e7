// Links each imported name to what another file exports, in ES modules and CommonJS alike.
import type { Binding } from '@babel/traverse';
import type { Node } from '@babel/types';
import { fileOf, type Project, type SourceFile } from './project.ts';
import {
  bindingOf,
  chainOf,
  child,
  children,
  declaredBy,
  inner,
  is,
  isMember,
  memberOn,
  nameOf,
  objectOf,
  outer,
  parentOf,
  statementsOf,
  variablesIn,
  type Path,
} from './syntax.ts';

/** A module, or with a `name` such as "Router", one of its exports. */
export interface Imported {
  from: SourceFile | string;
  name: string;
}
type Origin = Path | Imported;

export const isImported = (origin: Origin): origin is Imported => 'from' in origin;

const exportsByFile = new WeakMap<SourceFile, Map<string, Origin>>();

function commonJsExports(assignment: Path): [string, Origin][] {
  const target = chainOf(child(assignment, 'left'));
  const value = inner(child(assignment, 'right'));
  const name = /^(?:module\.)?exports\.(\w+)$/.exec(target)?.[1];
  if (name) return [[name, value]];
  if (target !== 'module.exports') return [];
  if (!is(value, 'ObjectExpression')) return [['module.exports', value]];
  return children(value, 'properties').map((entry) => [
    nameOf(entry),
    is(entry, 'ObjectProperty') ? child(entry, 'value') : entry,
  ]);
}

function exportsOf(file: SourceFile): Map<string, Origin> {
  const known = exportsByFile.get(file);
  if (known) return known;
  const found = new Map<string, Origin>();
  exportsByFile.set(file, found);
  for (const statement of statementsOf(file.program)) {
    const from = file.loads.get(statement);
    if (is(statement, 'ExportDefaultDeclaration')) {
      const value = inner(child(statement, 'declaration'));
      found.set(
        'default',
        is(value, 'FunctionDeclaration', 'ClassDeclaration') && child(value, 'id').node
          ? child(value, 'id')
          : value,
      );
    } else if (is(statement, 'ExportNamedDeclaration')) {
      const declaration = child(statement, 'declaration');
      const declared = declaration.node ? declaration.getOuterBindingIdentifierPaths() : {};
      for (const [name, identifier] of Object.entries(declared)) found.set(name, identifier as Path);
      for (const specifier of children(statement, 'specifiers')) {
        const local = child(specifier, 'local');
        found.set(
          nameOf(child(specifier, 'exported')),
          from ? { from, name: local.node ? nameOf(local) : '' } : local,
        );
      }
    } else if (is(statement, 'ExportAllDeclaration') && typeof from === 'object') {
      for (const [name, origin] of exportsOf(from))
        if (name !== 'default' && !found.has(name)) found.set(name, origin);
    } else if (
      is(statement, 'ExpressionStatement') &&
      is(child(statement, 'expression'), 'AssignmentExpression')
    ) {
      for (const [name, origin] of commonJsExports(child(statement, 'expression'))) found.set(name, origin);
    }
  }
  return found;
}

function exportOf({ from, name: parent }: Imported, name: string): Imported {
  return { from, name: parent && parent !== 'default' ? `${parent}.${name}` : name };
}

/** What this expression imports, without looking into the other module. */
export function importOf(expression: Path): Imported | undefined {
  const path = inner(expression);
  const { loads } = fileOf(path);
  if (loads.has(path)) return { from: loads.get(path)!, name: '' };
  if (isMember(path)) {
    const module = importOf(objectOf(path));
    return module && nameOf(path) && (typeof module.from === 'string' || !module.name)
      ? exportOf(module, nameOf(path))
      : undefined;
  }
  const binding = bindingOf(path);
  if (!binding || binding.constantViolations.length > 0) return undefined;
  const declaration = binding.path as Path;
  if (binding.kind === 'module') {
    const from = loads.get(parentOf(declaration));
    const name = is(declaration, 'ImportSpecifier')
      ? nameOf(child(declaration, 'imported'))
      : is(declaration, 'ImportDefaultSpecifier')
        ? 'default'
        : '';
    return from ? { from, name } : undefined;
  }
  if (!is(declaration, 'VariableDeclarator') || !child(declaration, 'init').node) return undefined;
  const value = inner(child(declaration, 'init'));
  const module = loads.has(isMember(value) ? objectOf(value) : value) ? importOf(value) : undefined;
  const pattern = child(declaration, 'id');
  if (!module || is(pattern, 'Identifier')) return module;
  const entry =
    is(pattern, 'ObjectPattern') &&
    children(pattern, 'properties').find((each) => child(each, 'value').node === binding.identifier);
  return entry ? exportOf(module, nameOf(entry)) : undefined;
}

/** Follows imports to the declaring file. What stays `Imported` is a package, a whole module or a missing export. */
export function originOf(start: Origin, depth = 0): Origin {
  const imported = isImported(start) ? start : importOf(start);
  if (!imported) return inner(start as Path);
  if (typeof imported.from === 'string' || depth > 50) return imported;
  const exported = exportsOf(imported.from);
  const whole = ['', 'default'].includes(imported.name) ? exported.get('module.exports') : undefined;
  const next = exported.get(imported.name) ?? whole;
  return next ? originOf(next, depth + 1) : imported;
}

/** A function's own name is bound in the scope around the function. */
export function bindingAt(path: Path): Binding | undefined {
  return path.key === 'id' && is(path.parentPath, 'FunctionDeclaration', 'ClassDeclaration')
    ? parentOf(parentOf(path)).scope.getBinding(nameOf(path))
    : bindingOf(path);
}

/** The variable that a name stands for, in the file that declares it. */
export function variableOf(path: Path): Binding | undefined {
  const origin = originOf(path);
  return isImported(origin) ? bindingOf(path) : bindingAt(origin);
}

export function mentions(path: Path, bindings: ReadonlySet<Binding | undefined>): boolean {
  return variablesIn(path).some((variable) => variableOf(variable) && bindings.has(variableOf(variable)));
}

const keyOf = (path: Path): Node => bindingAt(path)?.identifier ?? path.node;
const importersByProject = new WeakMap<Project, Map<Node, Path[]>>();

function importedUses(loader: Path): Path[] {
  if (is(loader, 'ImportDeclaration'))
    return declaredBy(loader).flatMap(({ referencePaths }) => referencePaths);
  if (loader.isStatement()) return [];
  const value = outer(memberOn(loader) ?? loader);
  if (value.key === 'init')
    return declaredBy(parentOf(value)).flatMap(({ referencePaths }) => referencePaths);
  return is(value.parentPath, 'ExpressionStatement') ? [] : [loader];
}

function importersIn(project: Project): Map<Node, Path[]> {
  const known = importersByProject.get(project);
  if (known) return known;
  const importers = new Map<Node, Path[]>();
  const add = (origin: Origin, use: Path): void => {
    if (isImported(origin)) return;
    const uses = importers.get(keyOf(origin)) ?? [];
    uses.push(use);
    importers.set(keyOf(origin), uses);
  };
  for (const [loader, from] of project.files.flatMap(({ loads }) => [...loads])) {
    if (typeof from === 'string') continue;
    for (const reference of importedUses(loader)) {
      const member = memberOn(reference);
      const use = isImported(originOf(reference)) && member && nameOf(member) ? member : reference;
      const origin = originOf(use);
      if (!isImported(origin)) add(origin, use);
      // A module that is handed on whole could be used for any of its exports.
      else if (typeof origin.from === 'object')
        for (const each of exportsOf(origin.from).values()) add(originOf(each), use);
    }
  }
  importersByProject.set(project, importers);
  return importers;
}

/** Whether this expression is where its file exports a value. */
export function isExport(path: Path): boolean {
  return [...exportsOf(fileOf(path)).values()].some(
    (each) => !isImported(each) && each.node === inner(path).node,
  );
}

/** Where the file exports this variable. */
export function exportSiteOf(binding: Binding): Path | undefined {
  return [...exportsOf(fileOf(binding.path)).values()].find(
    (each): each is Path => !isImported(each) && bindingAt(each) === binding,
  );
}

/** Every read, in every file, of a variable or of an exported expression. Imports and exports are left out. */
export function referencesTo(target: Binding | Path): Path[] {
  const isBinding = 'referencePaths' in target;
  const { project } = fileOf(isBinding ? target.path : target);
  const foreign = importersIn(project).get(isBinding ? target.identifier : target.node) ?? [];
  const local = isBinding ? target.referencePaths : [];
  return [...local, ...foreign].filter(
    (use) => !use.isStatement() && !isExport(use) && !use.findParent((each) => each.isTSType()),
  );
}
