import inspectValue from 'object-inspect';
import { inherits } from 'unenv/node/internal/util/inherits';
import { promisify } from 'unenv/node/internal/util/promisify';
import { withFileNames } from './scripts.ts';

/** A frame in the sandbox's own script, which means nothing to a reader. */
const SANDBOX_FRAME = /\n(?: +at |[^@\n]*@).*\bblob:.*/g;

function describeError(error: Error, depth: number): string {
  const heading = `${error.name}: ${error.message}`;
  // Firefox and WebKit leave the heading out of the stack.
  const stack =
    error.stack?.includes(error.message) && !/^\S*@/.test(error.stack)
      ? error.stack
      : `${heading}\n${error.stack ?? ''}`;
  const cause =
    error.cause === undefined || depth === 0 ? '' : `\nCaused by: ${inspect(error.cause, depth - 1)}`;
  return stack.replace(SANDBOX_FRAME, '').trimEnd() + cause;
}

export function inspect(value: unknown, causes = 3): string {
  if (value instanceof Error) return describeError(withFileNames(value), causes);
  const line = inspectValue(value);
  return line.length <= 80 ? line : inspectValue(value, { indent: 2 });
}

const show = (value: unknown): string => (typeof value === 'string' ? value : inspect(value));

const PLACEHOLDERS: Record<string, (value: unknown) => unknown> = {
  s: show,
  d: Number,
  f: Number,
  i: (value) => Math.trunc(Number(value)),
  j: (value) => JSON.stringify(value),
  o: inspect,
  O: inspect,
  c: () => '',
};

export function format(...values: unknown[]): string {
  const [template, ...rest] = values;
  if (typeof template !== 'string' || rest.length === 0) return values.map(show).join(' ');
  const filled = template.replace(/%([sdfijoOc%])/g, (match, letter: string) => {
    if (letter === '%') return '%';
    return rest.length > 0 ? String(PLACEHOLDERS[letter]!(rest.shift())) : match;
  });
  return [filled, ...rest.map(show)].join(' ');
}

export const util = {
  format,
  inspect: (value: unknown) => inspect(value),
  inherits,
  promisify,
  deprecate: (deprecated: unknown) => deprecated,
  TextDecoder,
  TextEncoder,
};
