// Which SDK answered, told from the answers that a check gets anyway. Each sign rules out some SDKs.
import { describe, isJson, type Answer, type Json } from '../answer.ts';
import { SDKS, type Sdk, type SdkMatch } from '../report.ts';

interface Sign {
  of: readonly Sdk[];
  shows(answer: Answer): boolean;
  /** What was seen, where the answer's own line does not show it. */
  saw?: string;
  /** A gateway passes it on, or anybody might write it. So it only narrows what other signs show. */
  weak?: true;
}

const ALL = Object.keys(SDKS) as Sdk[];
const PYTHON = ['python-1', 'python-2', 'fastmcp'] as const;

function says(words: RegExp, status?: number): Sign['shows'] {
  return (answer) => words.test(answer.said) && (status === undefined || answer.status === status);
}

function toolsOf({ result }: Answer): Json[] {
  return Array.isArray(result?.tools) ? result.tools.filter(isJson) : [];
}

function hasFastmcpMark({ _meta }: Json): boolean {
  return isJson(_meta) && ('fastmcp' in _meta || '_fastmcp' in _meta);
}

function lacksSessionId({ error, said }: Answer): boolean {
  return error?.code === -32600 && said === 'Bad Request: Missing session ID';
}

function isExpress({ headers }: Answer): boolean {
  return headers.get('x-powered-by') === 'Express';
}

const SIGNS: Sign[] = [
  // The fastmcp package serves through the official Python SDK's transports, and so has their words.
  { of: PYTHON, shows: lacksSessionId },
  {
    of: PYTHON,
    shows: ({ url }) => /^\?session_id=[\da-f]{32}$/.test(url?.search ?? ''),
    saw: 'The endpoint event has a session_id of 32 hexadecimal digits.',
  },
  {
    of: ['python-1', 'fastmcp'],
    shows: (answer) =>
      answer.asked.includes('server/discover') &&
      (lacksSessionId(answer) || /^Bad Request: Unsupported .*\. Supported versions: /.test(answer.said)),
  },
  {
    of: ['python-2', 'fastmcp'],
    shows: says(/^mcp-method header does not match the request body's method$/),
  },
  // fastmcp turns the official guard off, and has one of its own.
  { of: ['python-1', 'python-2'], shows: says(/^Invalid Host header$/, 421) },
  { of: ['python-1', 'python-2'], shows: says(/^Invalid Origin header$/, 403), weak: true },
  {
    of: ['fastmcp'],
    shows: (answer) =>
      answer.headers.get('server') === 'uvicorn' && says(/^Misdirected Request$/, 421)(answer),
  },
  {
    of: ['fastmcp'],
    shows: (answer) => toolsOf(answer).some(hasFastmcpMark),
    saw: 'A tool has fastmcp’s entry in its _meta.',
    weak: true,
  },
  {
    // Some versions of fastmcp can leave the entry out, but none that serves 2026-07-28.
    of: ALL.filter((sdk) => sdk !== 'fastmcp'),
    shows: (answer) =>
      Boolean(answer.result?.resultType) &&
      toolsOf(answer).length > 0 &&
      !toolsOf(answer).some(hasFastmcpMark),
    saw: 'No tool has fastmcp’s entry in its _meta.',
    weak: true,
  },

  { of: ['go', 'mcp-go'], shows: says(/^Forbidden: invalid Host header "/, 403) },
  { of: ['go'], shows: says(/^sessionid must be provided$/, 400) },
  { of: ['go'], shows: says(/^method "[\w/]+" is invalid during session initialization$/) },
  { of: ['go'], shows: says(/^Bad Request: GET requires an Mcp-Session-Id header$/, 400) },
  { of: ['go'], shows: says(/^header mismatch: Mcp-Method header value '/, 400) },

  // Other SDKs have copied many of the TypeScript SDK's messages, so most of those need Express beside them.
  { of: ['typescript'], shows: says(/^Bad Request: the request headers and body disagree: /, 400) },
  {
    of: ['typescript'],
    shows: (answer) =>
      isExpress(answer) &&
      answer.error?.code === -32000 &&
      /^Invalid Host: |^Bad Request: Unsupported .*\(supported versions: /.test(answer.said),
  },
  {
    of: ['typescript'],
    shows: (answer) =>
      isExpress(answer) &&
      toolsOf(answer).some(({ execution }) => isJson(execution) && execution.taskSupport === 'forbidden'),
    saw: 'Express answered, and a tool has the execution field that McpServer adds.',
  },
  {
    of: ['typescript'],
    shows: (answer) => isExpress(answer) && /^\?sessionId=[\da-f-]{36}$/.test(answer.url?.search ?? ''),
    saw: 'Express answered, and the endpoint event has a sessionId that is a UUID.',
  },
];

function sdksWith(signs: Sign[]): Sdk[] {
  return ALL.filter((sdk) => signs.every(({ of }) => of.includes(sdk)));
}

export class SdkSigns {
  readonly #seen = new Map<Sign, string>();

  note(answer: Answer): void {
    for (const sign of SIGNS)
      if (!this.#seen.has(sign) && sign.shows(answer)) this.#seen.set(sign, sign.saw ?? describe(answer));
  }

  /** Undefined without a firm sign, and when signs disagree, as they do behind a gateway. */
  match(): SdkMatch | undefined {
    const seen = SIGNS.filter((sign) => this.#seen.has(sign));
    const firm = seen.filter(({ weak }) => !weak);
    const narrowing = seen.filter((sign) => sdksWith([...firm, sign]).length < sdksWith(firm).length);
    const possible = sdksWith(seen);
    if (firm.length === 0 || possible.length === 0) return undefined;
    return { possible, evidence: [...new Set([...firm, ...narrowing].map((sign) => this.#seen.get(sign)!))] };
  }
}
