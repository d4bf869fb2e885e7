// Carries what the reader has typed and switched under Options across the reload that isolates the page.
import { allFrames, fieldsOf } from '../controls/lazy-import.ts';

const KEY = `mcp-lab:typed:${location.pathname}`;

interface Typed {
  optionsShown: boolean;
  fields: Record<string, { value: string; checked: boolean }>;
}

/** The playground saves its own fields, with the server that they belong to. */
const frames = (): HTMLElement[] => allFrames().filter(({ dataset }) => dataset.widget !== 'playground');
const toggleOf = (frame: HTMLElement): HTMLElement => frame.querySelector('.frame-options-toggle')!;
const typedFieldsOf = (frame: HTMLElement): HTMLInputElement[] =>
  fieldsOf(frame).filter((field) => field.name && (field.type === 'text' || field.role === 'switch'));

export function keepTyped(): void {
  const typed = frames().map((frame): Typed => ({
    optionsShown: toggleOf(frame).ariaExpanded === 'true',
    fields: Object.fromEntries(
      typedFieldsOf(frame).map(({ name, value, checked }) => [name, { value, checked }]),
    ),
  }));
  sessionStorage.setItem(KEY, JSON.stringify(typed));
}

export function restoreTyped(): void {
  const typed = JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as Typed[];
  sessionStorage.removeItem(KEY);
  frames().forEach((frame, at) => {
    for (const field of typedFieldsOf(frame)) Object.assign(field, typed[at]?.fields[field.name]);
    if (typed[at]?.optionsShown && toggleOf(frame).ariaExpanded !== 'true') toggleOf(frame).click();
  });
}
