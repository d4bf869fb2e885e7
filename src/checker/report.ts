// What a check says. `check --json` prints this as it stands.

export const ACCESS = ['open', 'auth-required', 'unreachable', 'not-mcp'] as const;
export const TRANSPORTS = ['streamable-http', 'http-sse'] as const;
export const SESSION = ['none', 'enforced', 'ignored', 'unknown'] as const;
export const UNKNOWN_REVISION = ['substituted', 'rejected', 'echoed', 'unknown'] as const;
export const PAGINATION = ['single-page', 'paginated', 'loop', 'broken', 'unknown'] as const;
export const GET_STREAM = [
  'not-offered',
  'other-4xx',
  'closed',
  'not-event-stream',
  'open',
  'network-error',
  'other',
] as const;

export type Access = (typeof ACCESS)[number];
export type Transport = (typeof TRANSPORTS)[number];
export type SessionUse = (typeof SESSION)[number];
export type UnknownRevision = (typeof UNKNOWN_REVISION)[number];
export type Pagination = (typeof PAGINATION)[number];
export type GetStream = (typeof GET_STREAM)[number];

/** `error`: clients fail or are misled today. `warning`: they will, given a restart, a gateway or an attacker. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Rule {
  text: string;
  revision: string;
  url: string;
}

export interface Finding {
  /** The slug of its page under /troubleshoot/. */
  fault: string;
  severity: Severity;
  message: string;
  /** The exchanges that show it, a line each. */
  evidence: string[];
  rule: Rule;
  fix: string;
}

export const PROBES = {
  handshake: 'Handshake',
  redirect: 'Redirects',
  auth: 'Sign-in challenge',
  notification: 'Notifications',
  deployment: 'New connections',
  session: 'Session id',
  'unknown-session': 'Unknown session id',
  'second-client': 'Second client',
  crossing: 'Crossed responses',
  revision: 'Revisions',
  modern: 'Revision 2026-07-28',
  'get-stream': 'GET stream',
  origin: 'Origin check',
  cors: 'CORS',
  pagination: 'Tool list',
  progress: 'Progress timing',
} as const;

export type ProbeName = keyof typeof PROBES;

/** From the weakest to the strongest. A probe that makes several observations reports its strongest. */
export const OUTCOMES = ['not-tested', 'passed', 'could-not-tell', 'found'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface ProbeResult {
  probe: ProbeName;
  outcome: Outcome;
  detail: string;
}

export const SDKS = {
  typescript: 'the TypeScript SDK',
  'python-1': 'the Python SDK 1.x',
  'python-2': 'the Python SDK 2.x',
  fastmcp: 'Python’s fastmcp package',
  go: 'the official Go SDK',
  'mcp-go': 'Go’s mcp-go package',
} as const;

export type Sdk = keyof typeof SDKS;

export interface SdkMatch {
  /** The SDKs that give these answers. There are several when the answers do not tell them apart. */
  possible: Sdk[];
  evidence: string[];
}

export interface Report {
  url: string;
  checkedAt: string;
  access: Access;
  transports: Transport[];
  revisions: string[];
  session: SessionUse;
  unknownRevision: UnknownRevision;
  getStream: GetStream;
  pagination: Pagination;
  /** Missing when the answers do not show which SDK gave them. */
  sdk?: SdkMatch;
  findings: Finding[];
  probes: ProbeResult[];
  /** Why the check could not be made, or could not be finished. */
  incomplete?: string;
}

export function hasError({ findings }: Pick<Report, 'findings'>): boolean {
  return findings.some(({ severity }) => severity === 'error');
}
