import { structuredPatch } from 'diff';
import { highlight } from '../../build/snippets/highlighter.ts';
import { sourceLines, textOfLines } from '../../build/snippets/source.ts';
import { languageOf } from '../../engine/language.ts';
import type { CodeLine } from '../editor/Code.tsx';

const CONTEXT_LINES = 4;

function highlighted(file: string): { text: string; lines: CodeLine[] } {
  const source = sourceLines(file);
  const text = textOfLines(source);
  const lines = highlight(text, languageOf(file) ?? 'typescript').map((tokens, index) => ({
    number: source[index]!.number,
    tokens,
  }));
  return { text: `${text}\n`, lines };
}

/** A unified diff. Each file is highlighted whole, so that a line keeps the colours that it has in place. */
export function diffOf(beforeFile: string, afterFile: string): CodeLine[] {
  const [before, after] = [highlighted(beforeFile), highlighted(afterFile)];
  const { hunks } = structuredPatch('', '', before.text, after.text, '', '', { context: CONTEXT_LINES });
  const lines: CodeLine[] = [];
  let [old, next] = [0, 0];
  const skipTo = (index: number): void => {
    // A row that says two lines are left out saves nothing worth the loss.
    if (index - next <= 2) lines.push(...after.lines.slice(next, index));
    else lines.push({ tokens: [{ text: `⋯ ${index - next} unchanged lines` }] });
    old += index - next;
    next = index;
  };
  for (const hunk of hunks) {
    skipTo(hunk.newStart - 1);
    for (const [sign] of hunk.lines) {
      if (sign === '-') lines.push({ tokens: before.lines[old]!.tokens, change: 'removed' });
      else lines.push({ ...after.lines[next++]!, change: sign === '+' ? 'added' : undefined });
      if (sign !== '+') old++;
    }
  }
  skipTo(after.lines.length);
  return lines;
}
