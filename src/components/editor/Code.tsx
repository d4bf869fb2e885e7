import type { ComponentChildren, JSX } from 'preact';
import { cutterOf } from '../../wire/line-breaks.ts';
import type { Token } from '../../wire/syntax.ts';
import { withWholeWords } from '../controls/whole-words.tsx';
import { indentStyle } from './indent.ts';

export interface CodeLine {
  /** Missing on a removed line, and on one that stands for others left out. */
  number?: number;
  tokens: Token[];
  change?: 'added' | 'removed';
}

export function spansOf(tokens: readonly Token[]): ComponentChildren {
  return tokens.map((token) => (token.class ? <span class={token.class}>{token.text}</span> : token.text));
}

/** Lets a long import or chain of calls wrap at its punctuation, so that no word has to be broken. */
function breakableSpansOf(tokens: readonly Token[], line: string): ComponentChildren {
  const cut = cutterOf(line);
  return tokens.map((token) => {
    const parts = cut(token.text).map((piece, index) => [index > 0 && <wbr />, withWholeWords(piece)]);
    return token.class ? <span class={token.class}>{parts}</span> : parts;
  });
}

/** Numbered lines of highlighted code, or of a diff. */
export function Code({ lines, label }: { lines: CodeLine[]; label: string }): JSX.Element {
  return (
    <pre class="code-lines" role="group" aria-label={label} tabindex={0}>
      <code>
        {lines.map(({ number, tokens: written, change }) => {
          // Tab stops do not line up under a hanging indent.
          const tokens = written.map((token) => ({ ...token, text: token.text.replaceAll('\t', '  ') }));
          const Line = ({ added: 'ins', removed: 'del', same: 'span' } as const)[change ?? 'same'];
          const text = tokens.map((token) => token.text).join('');
          return (
            <Line data-line={number} style={indentStyle(text)}>
              {change && <span class="sr-only">{change}: </span>}
              {breakableSpansOf(tokens, text)}
              {'\n'}
            </Line>
          );
        })}
      </code>
    </pre>
  );
}
