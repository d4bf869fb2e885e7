import type { ComponentChildren } from 'preact';
import { HYPHENATED } from '../../wire/line-breaks.ts';

/** Text whose lines do not end inside a hyphenated name, or inside a match of `words`. */
export function withWholeWords(text: string, words: RegExp = HYPHENATED): ComponentChildren {
  return text.split(words).map((part, index) => (index % 2 ? <span class="whole-word">{part}</span> : part));
}
