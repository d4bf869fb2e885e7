import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  calleeOf,
  chainOf,
  child,
  children,
  endOf,
  is,
  isCall,
  isMember,
  nameOf,
  parentOf,
  type Path,
} from '../source/syntax.ts';
import { textOf } from '../source/values.ts';
import { Editor } from './editor.ts';

/** A Streamable HTTP client sends one more header, which a browser sends only if CORS allows it. */
export function allowVersionHeader(expressions: Path[], editor: Editor): void {
  const HEADER = 'Mcp-Protocol-Version';
  for (const path of expressions) {
    const isEntry = is(path, 'ObjectProperty') && is(parentOf(path), 'ObjectExpression');
    if (
      !isEntry &&
      !(
        isCall(path) &&
        isMember(calleeOf(path)) &&
        /\.(?:setHeader|header|set)$/.test(chainOf(calleeOf(path)))
      )
    )
      continue;
    const [name, list] = isEntry
      ? [nameOf(path), child(path, 'value')]
      : [textOf(argumentsOf(path)[0]), argumentsOf(path)[1]];
    if (
      !list ||
      !/^(?:allowedHeaders|Access-Control-Allow-Headers)$/i.test(name ?? '') ||
      /\*|mcp-protocol-version/i.test(sourceOf(list))
    )
      continue;
    const file = editor.at(list);
    if (file.isReplaced(list)) continue;
    const lastItem = is(list, 'ArrayExpression') ? children(list, 'elements').at(-1) : undefined;
    if (lastItem?.node) file.append(lastItem, file.code`, '${HEADER}'`);
    else if (is(list, 'StringLiteral') && textOf(list)) file.append(list, `, ${HEADER}`, endOf(list) - 1);
  }
}
