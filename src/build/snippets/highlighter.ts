import { createHighlighter } from 'shiki';
import { highlightWith, THEME, type Highlight } from '../../wire/syntax.ts';

export const highlight: Highlight = highlightWith(
  await createHighlighter({ langs: ['typescript', 'json', 'python', 'go'], themes: [THEME] }),
);
