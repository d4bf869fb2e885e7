// Shiki's tokens as a few classes. Pages stay small, both themes need no second copy, and the editor can match.
import type { ThemedToken, ThemeRegistration } from 'shiki/core';
import type { Language } from '../engine/language.ts';

export interface Token {
  text: string;
  /** A class from `components/editor/syntax.css`. */
  class?: string;
}

/** One list of tokens for each line. */
export type Highlight = (code: string, lang: 'typescript' | 'json' | Language) => Token[][];

const SCOPES_BY_CLASS = {
  keyword: ['keyword', 'storage', 'keyword.operator.new', 'keyword.operator.expression'],
  string: ['string'],
  comment: ['comment'],
  call: ['entity.name.function', 'entity.name.type', 'support.type.property-name'],
  value: ['constant.numeric', 'constant.language'],
  plain: ['keyword.operator', 'storage.type.function.arrow', 'meta.template.expression'],
};

export const THEME: ThemeRegistration = {
  name: 'classes',
  fg: 'plain',
  bg: 'plain',
  settings: Object.entries(SCOPES_BY_CLASS).map(([foreground, scope]) => ({
    scope,
    settings: { foreground },
  })),
};

/** What the build's full Shiki and the page's bare one have in common. */
interface Shiki {
  codeToTokensBase(code: string, options: object): ThemedToken[][];
}

export function highlightWith(shiki: Shiki): Highlight {
  return (code, lang) =>
    shiki
      .codeToTokensBase(code, { lang, theme: THEME, tokenizeTimeLimit: 0, tokenizeMaxLineLength: 2000 })
      .map((line) =>
        line.map(({ content, color = 'plain' }) => ({
          text: content,
          class: color === 'plain' ? undefined : `t-${color}`,
        })),
      );
}
