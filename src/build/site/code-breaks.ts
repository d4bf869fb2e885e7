import type { ExpressiveCodePlugin } from '@astrojs/starlight/expressive-code';
import type { ElementContent } from '@astrojs/starlight/expressive-code/hast';
import { cutterOf, HYPHENATED } from '../../wire/line-breaks.ts';

const WBR: ElementContent = { type: 'element', tagName: 'wbr', properties: {}, children: [] };

/** The text as nodes, with each hyphenated name, or each match of `words`, kept on one line. */
export function wholeWordNodes(text: string, words: RegExp = HYPHENATED): ElementContent[] {
  return text.split(words).flatMap((value, index): ElementContent[] => {
    const children: ElementContent[] = value ? [{ type: 'text', value }] : [];
    if (index % 2 === 0) return children;
    return [{ type: 'element', tagName: 'span', properties: { className: ['whole-word'] }, children }];
  });
}

/** The pieces as nodes that may wrap between pieces, and never inside a hyphenated name. */
export function wrappingNodes(pieces: string[]): ElementContent[] {
  return pieces.flatMap((piece) => [{ ...WBR }, ...wholeWordNodes(piece)]).slice(1);
}

/** Lets a code block's lines wrap at punctuation, and not at the hyphens of a name. */
export const breaksBetweenWords: ExpressiveCodePlugin = {
  name: 'breaks-between-words',
  hooks: {
    postprocessRenderedLine({ line, renderData: { lineAst } }) {
      const cut = cutterOf(line.text);
      const withBreaks = (node: ElementContent): ElementContent[] => {
        if (node.type === 'element') return [{ ...node, children: node.children.flatMap(withBreaks) }];
        return node.type === 'text' ? wrappingNodes(cut(node.value)) : [node];
      };
      lineAst.children = lineAst.children.flatMap(withBreaks);
    },
  },
};
