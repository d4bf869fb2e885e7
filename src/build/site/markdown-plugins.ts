import { defineHastPlugin, defineMdastPlugin, type HastPluginEntry, type MdastPluginEntry } from 'satteri';
import { PROSE_NAME } from '../../wire/line-breaks.ts';
import { wholeWordNodes, wrappingNodes } from './code-breaks.ts';

/** Pages link from the root, as `/scaling/lab/`. This puts the base path in front. */
export function linksUnderBase(base: string): MdastPluginEntry {
  const rebase = (url: string): string => url.replace(/^\/(?!\/)/, base);
  return defineMdastPlugin({
    name: 'links-under-base',
    link: (node, context) => context.setProperty(node, 'url', rebase(node.url)),
    image: (node, context) => context.setProperty(node, 'url', rebase(node.url)),
    definition: (node, context) => context.setProperty(node, 'url', rebase(node.url)),
  });
}

/** A row of more characters than this is too cramped to read across a phone. */
const MAX_PHONE_ROW = 70;
/** A row whose cells' longest words add up to more than this would run off the screen. */
const MAX_PHONE_WORDS = 44;
/** A column's name and a value that are no longer than these fit side by side. */
const MAX_PAIRED = { name: 16, value: 60 };

const longestWordOf = (text: string): number => Math.max(...text.split(' ').map(({ length }) => length));

/** Marks a table of sentences to be stacked on a phone, and gives each cell its column's name for that. */
export const phoneTables: HastPluginEntry = defineHastPlugin({
  name: 'phone-tables',
  element: {
    filter: ['table'],
    visit(table, context) {
      // Any other table may scroll, and a keyboard can scroll only what it can focus.
      context.setProperty(table, 'tabIndex', 0);
      type Element = typeof table;
      const inside = ({ children }: Element): Element[] =>
        children.filter((child) => child.type === 'element');
      const [head = [], ...rows] = inside(table).flatMap(inside).map(inside);
      const textOf = (cell: Element): string => context.textContent(cell).trim();
      const fits = (texts: string[]): boolean =>
        texts.join('').length <= MAX_PHONE_ROW &&
        texts.reduce((sum, text) => sum + longestWordOf(text), 0) <= MAX_PHONE_WORDS;
      if (rows.every((cells) => fits(cells.map(textOf)))) return;
      const areShort = (cells: Element[], most: number): boolean =>
        cells.slice(1).every((cell) => textOf(cell).length <= most);
      const isPaired =
        head.length > 3 &&
        areShort(head, MAX_PAIRED.name) &&
        rows.every((cells) => areShort(cells, MAX_PAIRED.value));
      context.setProperty(table, 'data-stacks', isPaired ? 'pairs' : '');
      // A name and its meaning need no labels.
      for (const cells of head.length > 2 ? rows : []) {
        for (const [index, cell] of cells.entries()) {
          const label = head[index] && textOf(head[index]);
          if (label) context.setProperty(cell, 'data-label', label);
        }
      }
    },
  },
});

/** Inline code this short, such as `GET /mcp`, reads as one word. */
const SHORT_CODE = /^(.{1,16})$/;
/** A path or an address this long may not fit a phone's line, so it wraps at its punctuation. */
const LONG_CODE = /\S{34}/;

/** Keeps a line from ending inside a revision's name, or at a hyphen of inline code such as `Mcp-Session-Id`. */
export const wholeNames: HastPluginEntry = defineHastPlugin({
  name: 'whole-names',
  element: {
    filter: ['code'],
    visit(code, context) {
      const parent = context.parent(code);
      const text = context.textContent(code);
      if ('tagName' in parent && /^(pre|h\d)$/.test(parent.tagName)) return;
      if (LONG_CODE.test(text)) return context.setProperty(code, 'children', wrappingNodes(text));
      if (!/[-? ]/.test(text)) return;
      context.setProperty(
        code,
        'children',
        wholeWordNodes(text, SHORT_CODE.test(text) ? SHORT_CODE : undefined),
      );
    },
  },
  text(node, context) {
    if (!PROSE_NAME.test(node.value)) return;
    const parent = context.parent(node);
    if ('tagName' in parent && parent.tagName === 'code') return;
    context.replaceNode(node, wholeWordNodes(node.value, PROSE_NAME));
  },
});
