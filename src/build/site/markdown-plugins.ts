import { defineHastPlugin, defineMdastPlugin, type HastPluginEntry, type MdastPluginEntry } from 'satteri';
import { cutterOf, PROSE_NAME } from '../../wire/line-breaks.ts';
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
/** In a card, a value stands beside its column's name if the name is short, or if neither is long. */
const PAIRED = { shortName: 10, name: 20, value: 60 };

const longestOf = (texts: string[]): number => Math.max(0, ...texts.map(({ length }) => length));
const wordsOf = (text: string): string[] => text.split(' ');

function fitsPhone(row: string[]): boolean {
  const words = row.reduce((sum, text) => sum + longestOf(wordsOf(text)), 0);
  return row.join('').length <= MAX_PHONE_ROW && words <= MAX_PHONE_WORDS;
}

function canPair(names: string[], values: string[]): boolean {
  const name = longestOf(names);
  if (name + longestOf(values.flatMap(wordsOf)) > MAX_PHONE_WORDS) return false;
  return name <= PAIRED.shortName || (name <= PAIRED.name && longestOf(values) <= PAIRED.value);
}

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
      if (rows.every((cells) => fitsPhone(cells.map(textOf)))) return;
      context.setProperty(table, 'data-stacks', '');
      // A name and its meaning need no labels.
      if (head.length <= 2) return;
      const names = head.slice(1).map(textOf);
      if (
        canPair(
          names,
          rows.flatMap((cells) => cells.slice(1).map(textOf)),
        )
      )
        context.setProperty(table, 'data-pairs', longestOf(names) <= PAIRED.shortName ? 'narrow' : 'wide');
      for (const cells of rows) {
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
      if (LONG_CODE.test(text))
        return context.setProperty(code, 'children', wrappingNodes(cutterOf(text)(text)));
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
