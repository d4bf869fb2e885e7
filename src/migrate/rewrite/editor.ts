// Edits by position, in each file's own style, so that everything else stays byte for byte.
import MagicString from 'magic-string';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import { fileOf, isTypeScript, sourceOf, type SourceFile } from '../source/project.ts';
import { endOf, is, startOf, within, type Path } from '../source/syntax.ts';

/** Stands for a line break inside a string or a template, where indenting would change the value. */
const KEPT_BREAK = '\0';

export class FileEditor {
  readonly isTyped: boolean;
  readonly #text: string;
  readonly #edits: MagicString;
  readonly #replaced: [number, number][] = [];
  readonly #quote: string;
  readonly #semicolon: string;
  readonly #newline: string;
  readonly #unit: string;
  readonly #names: Set<string>;

  constructor({ path, text, loads }: SourceFile) {
    const loaders = [...loads.keys()].map((loader) => sourceOf(loader.getStatementParent() as Path));
    this.isTyped = isTypeScript(path);
    this.#text = text;
    this.#edits = new MagicString(text);
    this.#quote = /['"]/.exec(loaders[0] ?? '')?.[0] ?? "'";
    this.#semicolon = loaders.length === 0 || loaders.some((loader) => loader.endsWith(';')) ? ';' : '';
    this.#newline = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.#unit = /^\S.*[{(]\r?\n(\t| +)[^\s*]/m.exec(text)?.[1] ?? '  ';
    this.#names = new Set(text.match(/(?<![.\w$/'"-])[A-Za-z_$][\w$]*/g));
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** Writes code in this file's style. The template uses two spaces, single quotes and semicolons; values go in as they are. */
  code = (parts: TemplateStringsArray, ...values: string[]): string =>
    parts.reduce((done, part, index) => {
      const styled = part
        .replaceAll("'", this.#quote)
        .replace(index === parts.length - 1 ? /;(?=\n|$)/g : /;(?=\n)/g, this.#semicolon)
        .replace(/\n(?: {2})+/g, (indent) => `\n${this.#unit.repeat((indent.length - 1) / 2)}`);
      const soFar = done + styled;
      const margin = /^[ \t]*/.exec(soFar.slice(soFar.lastIndexOf('\n') + 1))![0];
      return soFar + indented(values[index] ?? '', margin);
    }, '');

  /** The source between two positions, without the margin of `path`, ready to be placed at any depth. */
  copy(path: Path, start = startOf(path), end = endOf(path)): string {
    const text = new MagicString(this.#text.slice(start, end));
    for (const literal of within(path).filter((each) =>
      is(each, 'TemplateElement', 'StringLiteral', 'JSXText'),
    )) {
      for (const { index } of sourceOf(literal).matchAll(/\n/g))
        text.update(startOf(literal) + index - start, startOf(literal) + index - start + 1, KEPT_BREAK);
    }
    const margin = this.#marginAt(startOf(path));
    return text
      .toString()
      .split(/\r?\n/)
      .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))
      .join('\n');
  }

  /** A statement with the comments above it and beside it. */
  copyLines(statement: Path): string {
    const [start, end] = this.#linesOf(statement);
    return this.copy(statement, start, end);
  }

  replace(path: Path, code: string): void {
    this.#replace(startOf(path), endOf(path), this.#placed(code, path));
  }

  /** Replaces the start of an expression, up to a position. */
  replaceBefore(path: Path, position: number, code: string): void {
    this.#replace(startOf(path), position, code);
  }

  replaceLines(statement: Path, code: string): void {
    this.#replace(
      ...this.#linesOf(statement),
      this.#marginAt(startOf(statement)) + this.#placed(code, statement),
    );
  }

  removeLines(statement: Path): void {
    const [start, end] = this.#linesOf(statement);
    const blankLines = /^\r?\n(?:[ \t]*\r?\n)*/.exec(this.#text.slice(end, end + 200))?.[0] ?? '';
    const followsGap = /(?:^|\{\r?\n|\n[ \t]*\r?\n)$/.test(this.#text.slice(Math.max(0, start - 200), start));
    this.#replace(start, end + (followsGap ? blankLines.length : blankLines.indexOf('\n') + 1), '');
  }

  isAfterGap(statement: Path): boolean {
    const [start] = this.#linesOf(statement);
    return /\n[ \t]*\r?\n$/.test(this.#text.slice(Math.max(0, start - 200), start));
  }

  isReplaced(path: Path): boolean {
    return this.#replaced.some(([start, end]) => startOf(path) < end && endOf(path) > start);
  }

  /** Adds code directly before or after an expression. */
  prepend(path: Path, code: string): void {
    this.#edits.appendLeft(startOf(path), this.#placed(code, path));
  }

  append(path: Path, code: string, position = endOf(path)): void {
    this.#edits.appendLeft(position, this.#placed(code, path));
  }

  addBefore(statement: Path, code: string): void {
    this.#edits.appendLeft(
      this.#linesOf(statement)[0],
      this.#marginAt(startOf(statement)) + this.#placed(code, statement) + this.#newline,
    );
  }

  addAfter(statement: Path, code: string): void {
    this.#edits.appendRight(this.#linesOf(statement)[1], this.#placed(`\n${code}`, statement));
  }

  toString(): string {
    return this.#edits.toString();
  }

  #replace(start: number, end: number, code: string): void {
    this.#replaced.push([start, end]);
    this.#edits.update(start, end, code);
  }

  #placed(code: string, path: Path): string {
    return indented(code, this.#marginAt(startOf(path)))
      .replaceAll('\n', this.#newline)
      .replaceAll(KEPT_BREAK, '\n');
  }

  #lineStart(position: number): number {
    return position === 0
      ? 0
      : this.#text.lastIndexOf('\n', position - 1) + 1 || Number(this.#text.startsWith('\uFEFF'));
  }

  #marginAt(position: number): string {
    return /^[ \t]*/.exec(this.#text.slice(this.#lineStart(position), position))![0];
  }

  /** From the comments directly above a statement to the end of its last line. */
  #linesOf(statement: Path): [number, number] {
    let start = this.#lineStart(startOf(statement));
    const rest = /[ \t]*(?:\/\/[^\r\n]*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?=\r?\n|$)/y;
    rest.lastIndex = endOf(statement);
    if (this.#text.slice(start, startOf(statement)).trim() || !rest.test(this.#text) || !statement.inList)
      throw new Unproven(
        statement,
        'This statement shares its line with other code. Put it in a block on lines of its own, and run this command again.',
        GUIDE.stateless,
      );
    const previous = statement.getPrevSibling() as Path;
    const floor = previous.node
      ? endOf(previous)
      : is(statement.parentPath, 'Program')
        ? start
        : statement.parent.start! + 1;
    // Only comments and space lie between two statements.
    const gap = this.#text.slice(floor, start);
    let comments = 0;
    for (const { 0: token, index } of [...gap.matchAll(/\/\/.*|\/\*[^]*?\*\//g)].toReversed()) {
      const lineStart = this.#lineStart(floor + index);
      if (
        this.#text.slice(lineStart, floor + index).trim() ||
        /\n\s*\n/.test(this.#text.slice(floor + index + token.length, start - comments))
      )
        break;
      comments = start - lineStart;
    }
    start -= comments;
    return [start, rest.lastIndex];
  }
}

/** Indents every line but the first, and leaves empty lines empty. */
function indented(code: string, margin: string): string {
  return code.replace(/\n(?=[^\n])/g, `\n${margin}`);
}

export class Editor {
  readonly #files = new Map<SourceFile, FileEditor>();
  readonly #taken = new Set<string>();

  at(path: Path): FileEditor {
    const file = fileOf(path);
    if (!this.#files.has(file)) this.#files.set(file, new FileEditor(file));
    return this.#files.get(file)!;
  }

  /** The first of these names that is free in the files of all these places, or the last with a number. */
  freeName(names: string[], ...places: Path[]): string {
    const isFree = (name: string): boolean =>
      !this.#taken.has(name) && places.every((place) => !this.at(place).has(name));
    let name = names.find(isFree);
    for (let number = 2; !name; number++) name = [`${names.at(-1)}${number}`].find(isFree);
    this.#taken.add(name);
    return name;
  }

  changed(): Record<string, string> {
    const texts = [...this.#files].map(([file, editor]) => [file, editor.toString()] as const);
    return Object.fromEntries(
      texts.filter(([file, text]) => text !== file.text).map(([file, text]) => [file.path, text]),
    );
  }
}
