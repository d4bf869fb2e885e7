import { parse, type AnyNode, type CallExpression, type Position, type Program } from 'acorn';
import { full as visitEveryNode } from 'acorn-walk';
import { transform, type Options } from 'sucrase';
import type { CompiledModule } from './manifest.ts';
import { usesIn } from './uses.ts';

interface Splice {
  start: number;
  end: number;
  text: string;
}

function stringIn(node: AnyNode | undefined): string[] {
  return node?.type === 'Literal' && typeof node.value === 'string' ? [node.value] : [];
}

function isRequire(node: AnyNode | null | undefined): node is CallExpression {
  return (
    node?.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require'
  );
}

function lineBreaksIn(text: string): string {
  return text.replace(/[^\n]/g, '');
}

function spliced(source: string, splices: Splice[]): string {
  let code = '';
  let copied = 0;
  for (const { start, end, text } of splices.sort((a, b) => a.start - b.start || a.end - b.end)) {
    code += source.slice(copied, start) + text;
    copied = end;
  }
  return code + source.slice(copied);
}

function namesIn(pattern: AnyNode | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name];
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type === 'ObjectPattern') return pattern.properties.flatMap(namesIn);
  if (pattern?.type === 'Property') return namesIn(pattern.value);
  if (pattern?.type === 'RestElement') return namesIn(pattern.argument);
  return pattern?.type === 'AssignmentPattern' ? namesIn(pattern.left) : [];
}

/** Sucrase turns `export const a = 0, b = 0` into a list of assignments, and `export let a` into `exports.a`. */
function hasLostExport({ body }: Program): boolean {
  return body.some(
    (node) =>
      node.type === 'ExpressionStatement' &&
      (node.expression.type === 'SequenceExpression' || node.expression.type === 'MemberExpression'),
  );
}

/** Leaves each exported variable an ordinary one, which a getter exports. */
function withExportGetters(javaScript: string): string {
  const { body } = parse(javaScript, { ecmaVersion: 'latest', sourceType: 'module' });
  const splices = body.flatMap((node) => {
    if (node.type !== 'ExportNamedDeclaration' || node.declaration?.type !== 'VariableDeclaration') return [];
    const getters = node.declaration.declarations
      .flatMap(({ id }) => namesIn(id))
      .map((name) => `${name}:{enumerable:true,get:()=>${name}}`);
    const text = `export {};Object.defineProperties(exports,{${getters.join()}});`;
    return [{ start: node.start, end: node.start + 'export'.length, text }];
  });
  return spliced(javaScript, splices);
}

function parseCommonJs(source: string, options: Options): [string, Program, Splice[]] {
  const commonJs = transform(source, options).code;
  const comments: Splice[] = [];
  // Sucrase lets many mistakes through, and browsers do not say on which line `eval` found one.
  const tree = parse(commonJs, {
    ecmaVersion: 'latest',
    sourceType: options.transforms.includes('imports') ? 'module' : 'commonjs',
    locations: true,
    onComment: (_block, text, start, end) => comments.push({ start, end, text: lineBreaksIn(text) || ' ' }),
  });
  return [commonJs, tree, comments];
}

function rewrite(commonJs: string, tree: Program, splices: Splice[]): CompiledModule {
  const imports: string[] = [];
  const dynamicImports: string[] = [];
  const importCalls = new Map<string, CallExpression>();
  const members = new Map<string, Set<string>>();
  const insert = (at: number, text: string): unknown => splices.push({ start: at, end: at, text });
  const guard = (loop: AnyNode, body: AnyNode): void => {
    insert(body.start, `{__loop(${loop.loc?.start.line});`);
    insert(body.end, '}');
  };

  visitEveryNode(tree, (node) => {
    switch (node.type) {
      case 'CallExpression':
        if (isRequire(node)) imports.push(...stringIn(node.arguments[0]));
        break;
      case 'VariableDeclarator':
        if (node.id.type === 'Identifier' && isRequire(node.init)) importCalls.set(node.id.name, node.init);
        break;
      case 'MemberExpression':
        if (node.object.type === 'Identifier' && node.property.type === 'Identifier' && !node.computed)
          members.set(node.object.name, (members.get(node.object.name) ?? new Set()).add(node.property.name));
        break;
      case 'ImportExpression':
        dynamicImports.push(...stringIn(node.source));
        insert(node.start, '__');
        break;
      case 'MetaProperty':
        if (node.meta.name === 'import') splices.push({ start: node.start, end: node.end, text: '__meta' });
        break;
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
      case 'ForOfStatement':
        guard(node, node.body);
    }
  });

  // Sucrase reads each named import off a variable of its own. The loader checks that those names exist.
  for (const [variable, call] of importCalls)
    if (members.has(variable)) insert(call.end - 1, `,${JSON.stringify([...members.get(variable)!])}`);

  return { code: spliced(commonJs, splices), imports, dynamicImports, uses: usesIn(tree) };
}

/** Source that does not parse becomes a module that throws, from the line at fault. */
export function compile(source: string, overrides?: Partial<Options>): CompiledModule {
  const text = source.replace(/^\uFEFF?(#!.*)?/, '');
  const options: Options = {
    transforms: ['typescript', 'imports'],
    disableESTransforms: true,
    keepUnusedImports: true,
    preserveDynamicImport: true,
    ...overrides,
  };
  try {
    const parsed = parseCommonJs(text, options);
    if (!hasLostExport(parsed[1]) || !/\bexport\s+(const|let|var)\b/.test(text)) return rewrite(...parsed);
    const javaScript = transform(text, { ...options, transforms: ['typescript'] }).code;
    return rewrite(...parseCommonJs(withExportGetters(javaScript), options));
  } catch (error) {
    const { message, loc } = error as Error & { loc?: Position };
    const reason = JSON.stringify(message.replace(/ \(\d+:\d+\)$/, ''));
    return {
      code: `${'\n'.repeat((loc?.line ?? 1) - 1)}throw new SyntaxError(${reason});`,
      imports: [],
      dynamicImports: [],
      uses: [],
    };
  }
}
