import type { Binding } from '@babel/traverse';
import { is, isFunction, within, type Path } from '../source/syntax.ts';
import { Editor } from './editor.ts';

export const FACTORY_NAMES = ['createServer', 'createMcpServer', 'buildMcpServer'];

export const awaits = (code: Path[]): boolean =>
  code.some((part) => within(part, isFunction).some((each) => is(each, 'AwaitExpression')));

/** A function of these statements that returns the server, to stand at `place`. */
export function factoryCode(
  name: string,
  server: Binding,
  [declaration, ...statements]: [Path, ...Path[]],
  place: Path,
  editor: Editor,
): string {
  const file = editor.at(declaration);
  const made = file.copyLines(declaration).replace(/^export\s+(?=const|let|var)/m, '');
  const lines = [
    made,
    ...statements.map((statement) => (file.isAfterGap(statement) ? '\n' : '') + file.copyLines(statement)),
  ].join('\n');
  const async = awaits([declaration, ...statements]) ? 'async ' : '';
  // TypeScript forgets inside a function declaration what an earlier `if` has ruled out.
  const needsArrow =
    !is(place.parentPath, 'Program') ||
    (file.isTyped &&
      place.getAllPrevSiblings().some((each) => is(each, 'IfStatement') && !statements.includes(each)));
  const body = file.code`{\n  ${lines}\n  return ${server.identifier.name};\n}`;
  return needsArrow
    ? file.code`const ${name} = ${async}() => ${body};`
    : `${async}function ${name}() ${body}`;
}
