// Reads and parses the entry file and every local file that it loads.
import { parse, type ParserPlugin } from '@babel/parser';
import babelTraverse from '@babel/traverse';
import type { File, Node } from '@babel/types';
import { InputError, LIMITS } from '../result.ts';
import { resolverFor, type ReadFile } from './resolve.ts';
import { argumentsOf, calleeOf, child, is, isCall, nameOf, type Path } from './syntax.ts';

// Node gives a CommonJS package's whole `exports` as the default; bundlers give `exports.default`.
const traverse = (babelTraverse as unknown as { default?: typeof babelTraverse }).default ?? babelTraverse;

export interface SourceFile {
  path: string;
  text: string;
  program: Path;
  project: Project;
  /** What each `import`, `export … from`, `require()` and `import()` loads: a file, or a package by name. */
  loads: Map<Path, SourceFile | string>;
}

export interface Project {
  files: SourceFile[];
  /** Every call, `new`, member expression, object entry and assignment, in all the files. */
  expressions: Path[];
  /** Every entry of a class or an object literal that may be a function. */
  methods: Path[];
  /** Imports of local code that could not be found, or whose name is computed. */
  unread: Path[];
}

const filesByProgram = new WeakMap<Node, SourceFile>();

export function fileOf(path: Path): SourceFile {
  return filesByProgram.get(path.scope.getProgramParent().block)!;
}

export function sourceOf(path: Path): string {
  return fileOf(path).text.slice(path.node.start!, path.node.end!);
}

export const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

export function parseFile(path: string, text: string): File {
  const plugins: ParserPlugin[] = ['decorators-legacy', 'deprecatedImportAssert'];
  if (isTypeScript(path)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  // Spaces in place of a byte order mark and a `#!` line keep every position.
  const code = text.replace(/^\uFEFF(#!.*)?/, (start) => ' '.repeat(start.length));
  return parse(code, {
    sourceType: 'unambiguous',
    allowReturnOutsideFunction: true,
    attachComment: false,
    plugins,
  });
}

function specifierOf(path: Path): Path | undefined {
  if (is(path, 'ImportDeclaration', 'ExportNamedDeclaration', 'ExportAllDeclaration')) {
    const { importKind, exportKind, source } = path.node as {
      importKind?: string;
      exportKind?: string;
      source?: Node;
    };
    return source && (importKind ?? exportKind) !== 'type' ? child(path, 'source') : undefined;
  }
  if (is(path, 'TSExternalModuleReference')) return child(path, 'expression');
  if (!isCall(path)) return undefined;
  const callee = calleeOf(path);
  return is(callee, 'Import') || (is(callee, 'Identifier') && nameOf(callee) === 'require')
    ? argumentsOf(path)[0]
    : undefined;
}

function index(path: string, text: string): { program: Path; found: Path[] } {
  const found: Path[] = [];
  let program!: Path;
  try {
    traverse(parseFile(path, text), {
      Program: (root) => void (program = root),
      ['CallExpression|OptionalCallExpression|NewExpression|MemberExpression|OptionalMemberExpression|Property|Method|AssignmentExpression|ImportDeclaration|ExportDeclaration|TSExternalModuleReference' as 'Expression']:
        (each: Path) => void found.push(each),
    });
  } catch (error) {
    const reason = error instanceof RangeError ? 'Its code is nested too deeply.' : (error as Error).message;
    throw new InputError(
      `${path} cannot be read as ${isTypeScript(path) ? 'TypeScript' : 'JavaScript'}. ${reason}`,
    );
  }
  return { program, found };
}

export function readProject(read: ReadFile, entry: string): Project {
  const project: Project = { files: [], expressions: [], methods: [], unread: [] };
  const resolve = resolverFor(read, entry);
  const byPath = new Map<string, SourceFile>();
  const loaders = new Map<SourceFile, Path[]>();
  let characters = 0;

  function open(path: string): SourceFile {
    const known = byPath.get(path);
    if (known) return known;
    const text = read(path);
    if (text === undefined) throw new InputError(`There is no file ${path}.`);
    characters += text.length;
    if (text.length > LIMITS.fileCharacters)
      throw new InputError(`${path} is over the limit of 2 MB for one file.`);
    if (characters > LIMITS.totalCharacters)
      throw new InputError(`${entry} and its imports are over the limit of 10 MB.`);
    if (byPath.size === LIMITS.files)
      throw new InputError(`${entry} and its imports are over the limit of ${LIMITS.files} files.`);
    const { program, found } = index(path, text);
    const file: SourceFile = { path, text, program, project, loads: new Map() };
    filesByProgram.set(program.node, file);
    byPath.set(path, file);
    project.files.push(file);
    for (const each of found) {
      if (each.isMethod() || (each.isProperty() && !is(each.parentPath, 'ObjectPattern')))
        project.methods.push(each);
      if (!is(each.parentPath, 'ClassBody')) project.expressions.push(each);
    }
    loaders.set(file, found.filter(specifierOf));
    return file;
  }

  open(entry);
  // The list grows as this loop opens files.
  for (const file of project.files) {
    for (const loader of loaders.get(file)!) {
      const { node } = specifierOf(loader)!;
      const target =
        node.type === 'StringLiteral' && !is(loader, 'TSExternalModuleReference')
          ? resolve(node.value, file.path)
          : undefined;
      if (!target) project.unread.push(loader);
      else file.loads.set(loader, 'file' in target ? open(target.file) : target.package);
    }
  }
  return project;
}
