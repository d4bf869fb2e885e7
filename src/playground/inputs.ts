// What the reader types beside the code, read or refused with its cause.
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { ToolCall } from '../rehearsal/plan.ts';
import { parseJson } from '../wire/json-rpc.ts';

const EXAMPLES: Record<string, unknown> = { number: 1, integer: 1, boolean: false, array: [], object: {} };

/** Arguments to start from: each that the tool requires, with its default or a value of its type. */
export function exampleArguments({ inputSchema: { properties = {}, required = [] } }: Tool): string {
  const entries = required.map((name) => {
    const schema = (properties[name] ?? {}) as { default?: unknown; enum?: unknown[]; type?: string };
    return [name, schema.default ?? schema.enum?.[0] ?? EXAMPLES[String(schema.type)] ?? ''];
  });
  return JSON.stringify(Object.fromEntries(entries), null, 1).replace(/\n */g, ' ');
}

export function readCall(name: string, json: string): ToolCall | undefined {
  if (!name) return undefined;
  const parsed = parseJson(json.trim() || '{}');
  if (parsed?.constructor !== Object)
    throw new Error('The arguments must be a JSON object, such as { "a": 1 }, with straight double quotes.');
  return { name, arguments: parsed as ToolCall['arguments'] };
}

export function readHeaders(text: string): Headers {
  const headers = new Headers();
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.trim()) continue;
    try {
      const [, name, value] = /^\s*([^:]+?)\s*:(.*)/.exec(line)!;
      headers.append(name!, value!);
    } catch {
      throw new Error(`Line ${index + 1} of the headers, under Options, must be Name: value, in ASCII.`);
    }
  }
  return headers;
}

/** Words, or text in quotes. */
export function readArguments(text: string): string[] {
  return (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
}

/** A whole URL counts as its path. */
export function readPath(text: string): string {
  return text.trim() && text.trim().replace(/^(https?:\/\/[^/]*)?\/?/, '/');
}
