import { describe, type Answer } from './answer.ts';
import type { Link, LinkOptions } from './link.ts';
import { OUTCOMES, PROBES, SEVERITIES } from './report.ts';
import type { Finding, Outcome, ProbeName, ProbeResult, Report, Severity } from './report.ts';
import { RULES, type RuleName } from './rules.ts';
import { fixFor } from './sdk/fixes.ts';
import { SdkSigns } from './sdk/identify.ts';

export const DEFAULT_WINDOW_MS = 8000;
const CALL_LIMIT_MS = 90_000;
/** However short the window, a stream gets this long to begin before its silence is held against it. */
const LEAST_PATIENCE_MS = 3000;

export interface CheckOptions extends LinkOptions {
  /** How long the bare GET is watched. */
  windowMs?: number;
  /** A tool to call, once. */
  call?: { name: string; arguments: Record<string, unknown> };
  callLimitMs?: number;
  /** The origin of a page that should be able to use the server. */
  origin?: string;
  /** The endpoint is a browser's own `fetch`, which picks connections, follows redirects and hides headers. */
  browser?: boolean;
}

export type Evidence = Answer | string;

/** One probe's way to say what it saw. */
export interface Verdicts {
  passed(detail: string): void;
  couldNotTell(why: Evidence): void;
  notTested(why: string): void;
  /** Something wrong that belongs to none of the guide's faults. */
  noted(detail: string): void;
  found(rule: RuleName, severity: Severity, message: string, ...evidence: Evidence[]): void;
}

function lineOf(evidence: Evidence): string {
  return typeof evidence === 'string' ? evidence : describe(evidence);
}

/** A check under way. */
export class Inquiry {
  readonly link: Link;
  readonly options: CheckOptions;
  readonly report: Report;
  readonly windowMs: number;
  readonly patienceMs: number;
  readonly callLimitMs: number;
  readonly #results = new Map<ProbeName, ProbeResult>();
  readonly #rules = new Map<Finding, RuleName>();
  readonly #signs = new SdkSigns();

  constructor(link: Link, options: CheckOptions) {
    this.link = link;
    link.onAnswer = (answer) => this.#signs.note(answer);
    this.options = options;
    this.windowMs = options.windowMs ?? DEFAULT_WINDOW_MS;
    this.patienceMs = Math.min(link.timeoutMs, Math.max(this.windowMs, LEAST_PATIENCE_MS));
    this.callLimitMs = options.callLimitMs ?? CALL_LIMIT_MS;
    this.report = {
      url: link.url.href,
      checkedAt: new Date().toISOString(),
      access: 'open',
      transports: [],
      revisions: [],
      session: 'unknown',
      unknownRevision: 'unknown',
      getStream: 'other',
      pagination: 'unknown',
      findings: [],
      probes: [],
    };
  }

  probe(probe: ProbeName): Verdicts {
    const record = (outcome: Outcome, detail: string): void => {
      const earlier = this.#results.get(probe);
      if (!earlier || OUTCOMES.indexOf(outcome) > OUTCOMES.indexOf(earlier.outcome))
        this.#results.set(probe, { probe, outcome, detail });
    };
    return {
      passed: (detail) => record('passed', detail),
      couldNotTell: (why) => record('could-not-tell', lineOf(why)),
      notTested: (why) => record('not-tested', why),
      noted: (detail) => record('found', detail),
      found: (name, severity, message, ...evidence) => {
        const { fault, rule, fix } = RULES[name];
        const { findings } = this.report;
        record('found', message);
        // One cause often shows in several probes.
        if (findings.some((other) => other.rule === rule && other.severity === severity)) return;
        const finding = { fault, severity, message, evidence: [...new Set(evidence.map(lineOf))], rule, fix };
        findings.push(finding);
        this.#rules.set(finding, name);
      },
    };
  }

  finish(): Report {
    const { report } = this;
    report.incomplete ??= this.link.gaveUp;
    report.sdk = this.#signs.match();
    for (const [finding, name] of this.#rules) finding.fix = fixFor(name, report.sdk?.possible);
    report.revisions = [...new Set(report.revisions)].sort().reverse();
    report.findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const detail = report.incomplete ? 'The check did not get this far.' : 'Does not apply to this server.';
    report.probes = (Object.keys(PROBES) as ProbeName[]).map(
      (probe) => this.#results.get(probe) ?? { probe, outcome: 'not-tested', detail },
    );
    return report;
  }
}
