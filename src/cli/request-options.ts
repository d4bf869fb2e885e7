// The options that say what to send to a server. Commander does not parse them, because its messages repeat the value.
import type { ToolCall } from '../rehearsal/plan.ts';
import { parseJson } from '../wire/json-rpc.ts';

export function parseHeaders(lines: string[] = []): Headers {
  const headers = new Headers();
  for (const [index, line] of lines.entries()) {
    const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([!-~][\t -~]*)$/.exec(line) ?? [];
    if (!name || !value)
      throw new Error(`--header number ${index + 1} must be "Name: value", in quotes and in ASCII.`);
    headers.append(name, value);
  }
  return headers;
}

export function parseCall({
  call: name,
  arguments: json,
}: {
  call?: string;
  arguments?: string;
}): ToolCall | undefined {
  if (name === undefined && json === undefined) return undefined;
  if (!name) throw new Error('--arguments needs --call, with the name of a tool.');
  const parsed = parseJson(json ?? '{}');
  if (parsed?.constructor !== Object)
    throw new Error(`--arguments must be a JSON object, such as '{"a": 1}'.`);
  return { name, arguments: parsed as Record<string, unknown> };
}
