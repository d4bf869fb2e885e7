import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, EditorState } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  MatchDecorator,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { BREAKS, HYPHENATED } from '../../wire/line-breaks.ts';
import { indentStyle } from './indent.ts';

/** The classes that Shiki's tokens get, so that the code looks the same once it can be edited. */
const SYNTAX = HighlightStyle.define([
  { tag: tags.keyword, class: 't-keyword' },
  { tag: [tags.string, tags.regexp], class: 't-string' },
  { tag: tags.comment, class: 't-comment' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 't-call' },
  { tag: [tags.typeName, tags.className], class: 't-call' },
  { tag: [tags.number, tags.bool, tags.null], class: 't-value' },
]);

/** Tells the stylesheet each line's indent, so that a long line wraps under it as the static code does. */
const HANGING_INDENT = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    marks.push(Decoration.line({ attributes: { style: indentStyle(text) ?? '' } }).range(from));
  }
  return Decoration.set(marks);
});

const wholeWords = new MatchDecorator({
  regexp: HYPHENATED,
  decoration: Decoration.mark({ class: 'whole-word' }),
});
const WHOLE_WORDS = EditorView.decorations.of((view) => wholeWords.createDeco(view));

/** Marks the character before each place where a long import or chain of calls may wrap. */
const breaks = new MatchDecorator({
  regexp: new RegExp(`\\S(?:${BREAKS.source})`, 'gi'),
  decoration: Decoration.mark({ class: 'may-wrap' }),
});
const WRAP_AT_PUNCTUATION = EditorView.decorations.of((view) => breaks.createDeco(view));

/** An editor also opens by itself, to show an edit made elsewhere. Going to its first line must not move the page. */
const START_WITHIN_EDITOR = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y === 'start') view.scrollDOM.scrollTop = view.lineBlockAt(head).top;
  return y === 'start';
});

const notTyped = Annotation.define<true>();

export interface EditorListener {
  onChange(path: string, source: string): void;
  /** Gives the text to insert in place of what was pasted. */
  onPaste(path: string, text: string): string;
  onRun(): void;
}

/** CodeMirror, with an undo history for each file. Tab is left alone, so that it moves the focus on. */
export class Editor {
  readonly #view: EditorView;
  readonly #listener: EditorListener;
  readonly #states = new Map<string, EditorState>();
  #path?: string;

  constructor(parent: HTMLElement, listener: EditorListener) {
    this.#view = new EditorView({ parent });
    this.#listener = listener;
  }

  show(path: string, source: string): void {
    const view = this.#view;
    if (path !== this.#path) {
      if (this.#path) this.#states.set(this.#path, view.state);
      this.#path = path;
      view.setState(this.#states.get(path) ?? this.#stateOf(path, source));
    }
    if (view.state.doc.toString() === source) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: source },
      annotations: notTyped.of(true),
    });
  }

  destroy(): void {
    this.#view.destroy();
  }

  focus(): void {
    this.#view.focus();
  }

  goToLine(number: number, place: 'start' | 'center'): void {
    const { doc } = this.#view.state;
    const { from } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    this.#view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: place }),
    });
  }

  #stateOf(path: string, doc: string): EditorState {
    const run = (): boolean => {
      this.#listener.onRun();
      return true;
    };
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        history(),
        indentOnInput(),
        bracketMatching(),
        typescriptLanguage,
        syntaxHighlighting(SYNTAX),
        EditorView.lineWrapping,
        HANGING_INDENT,
        WHOLE_WORDS,
        WRAP_AT_PUNCTUATION,
        START_WITHIN_EDITOR,
        EditorView.clipboardInputFilter.of((text) => this.#listener.onPaste(path, text)),
        keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': `Source of ${path}`, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((change) => change.annotation(notTyped)))
            this.#listener.onChange(path, state.doc.toString());
        }),
      ],
    });
  }
}
