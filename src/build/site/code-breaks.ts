import type { ExpressiveCodePlugin } from '@astrojs/starlight/expressive-code';
import type { ElementContent } from '@astrojs/starlight/expressive-code/hast';
import { BREAKS, HYPHENATED, LONG_RUN } from '../../wire/line-breaks.ts';

const WBR: ElementContent = { type: 'element', tagName: 'wbr', properties: {}, children: [] };

/** The text as nodes, with each hyphenated name, or each match of `words`, kept on one line. */
export function wholeWordNodes(text: string, words: RegExp = HYPHENATED): ElementContent[] {
  return text.split(words).flatMap((value, index): ElementContent[] => {
    const children: ElementContent[] = value ? [{ type: 'text', value }] : [];
    if (index % 2 === 0) return children;
    return [{ type: 'element', tagName: 'span', properties: { className: ['whole-word'] }, children }];
  });
}

/** The places in a text where it may wrap. */
function breaksIn(text: string): number[] {
  return Array.from(text.matchAll(new RegExp(BREAKS, 'gi')), ({ index }) => index);
}

/** The text as nodes that may wrap at each of `breaks`, and never inside a hyphenated name. */
export function wrappingNodes(text: string, breaks: number[] = breaksIn(text)): ElementContent[] {
  return [0, ...breaks].flatMap((from, index) => [
    ...(index > 0 ? [{ ...WBR }] : []),
    ...wholeWordNodes(text.slice(from, breaks[index])),
  ]);
}

/** Lets a code block's lines wrap at punctuation, and not at the hyphens of a name. */
export const breaksBetweenWords: ExpressiveCodePlugin = {
  name: 'breaks-between-words',
  hooks: {
    postprocessRenderedLine({ line, renderData: { lineAst } }) {
      // Found in the whole line, because a place often falls between two tokens.
      const breaks = LONG_RUN.test(line.text) ? breaksIn(line.text) : [];
      let end = 0;
      const withBreaks = (node: ElementContent): ElementContent[] => {
        if (node.type === 'element') return [{ ...node, children: node.children.flatMap(withBreaks) }];
        if (node.type !== 'text') return [node];
        const start = end;
        end += node.value.length;
        const inside = breaks.filter((at) => at >= start && at < end).map((at) => at - start);
        return wrappingNodes(node.value, inside);
      };
      lineAst.children = lineAst.children.flatMap(withBreaks);
    },
  },
};
