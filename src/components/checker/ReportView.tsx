import type { ComponentChildren, JSX } from 'preact';
import type { Demonstration } from '../../checker/demonstrations.ts';
import { OUTCOMES, PROBES, type Finding, type ProbeResult, type Report } from '../../checker/report.ts';
import { GET_STREAM_WORDS, OUTCOME_WORDS, overviewOf, SESSION_WORDS } from '../../checker/wording.ts';
import { summaryOf, toneOf } from '../../checker/wording.ts';
import { sitePath } from '../../site-path.ts';
import { withWholeWords } from '../controls/whole-words.tsx';

const TONES = {
  error: 'fail',
  warning: 'warn',
  info: '',
  passed: 'ok',
  found: 'fail',
  'could-not-tell': 'warn',
  'not-tested': '',
};

export interface ReportViewProps {
  runs: Demonstration;
  /** What was checked. */
  subject: string;
  report?: Report;
  /** The title of each fault's page, by its slug. */
  titles: Record<string, string>;
  recorded?: boolean;
  /** Comes after the verdict, or in place of the report. */
  children?: ComponentChildren;
}

/** The answer to the one question that a single probe asks, and the name that the JSON report gives it. */
function observationOf(runs: Demonstration, { session, getStream }: Report): [string, string] {
  return runs === 'session' ? [SESSION_WORDS[session], session] : [GET_STREAM_WORDS[getStream], getStream];
}

function FindingView(
  { severity, fault, message, evidence, rule, fix }: Finding,
  title?: string,
): JSX.Element {
  return (
    <li class={`checker-finding ${TONES[severity]}`}>
      <p>
        <span class={`lab-badge ${TONES[severity]}`}>{severity}</span> <b>{message}</b>
      </p>
      <dl>
        <dt>Evidence</dt>
        <dd>
          {evidence.map((line) => (
            <code>{line}</code>
          ))}
        </dd>
        <dt>Rule</dt>
        <dd>
          {rule.text} <a href={rule.url}>Revision {rule.revision}</a>
        </dd>
        <dt>Fix</dt>
        <dd>{fix}</dd>
        <dt>Guide</dt>
        <dd>
          <a href={sitePath(`/troubleshoot/${fault}/`)}>{title}</a>
        </dd>
      </dl>
    </li>
  );
}

function ProbeView({ probe, outcome, detail }: ProbeResult, findings: Finding[]): JSX.Element {
  const severity = findings.find(({ message }) => message === detail)?.severity;
  return (
    <li>
      <b>{PROBES[probe]}</b>
      <span class={`lab-badge ${TONES[severity ?? outcome]}`}>{OUTCOME_WORDS[outcome]}</span>
      <span>{detail}</span>
    </li>
  );
}

function Verdict({ runs, report }: { runs: Demonstration; report: Report }): JSX.Element {
  if (runs !== 'check') {
    const [sentence, value] = observationOf(runs, report);
    return (
      <p>
        <b class="checker-verdict">{sentence}</b> <code>({value})</code> {summaryOf(report)}
      </p>
    );
  }
  return (
    <div>
      <p class={`checker-verdict ${toneOf(report)}`}>{summaryOf(report)}</p>
      <p>{withWholeWords(overviewOf(report).join(' '))}</p>
    </div>
  );
}

function Details({
  runs,
  report,
  titles,
}: Required<Pick<ReportViewProps, 'runs' | 'report' | 'titles'>>): JSX.Element {
  const { findings, incomplete, transports } = report;
  const probes = report.probes.filter(
    ({ outcome }) => runs === 'check' || !['not-tested', 'found'].includes(outcome),
  );
  const list = (
    <ul class="checker-probes" aria-label="Tests">
      {probes.map((probe) => ProbeView(probe, findings))}
    </ul>
  );
  const tally = OUTCOMES.flatMap((outcome) => {
    const count = probes.filter((probe) => probe.outcome === outcome).length;
    return count > 0
      ? [`${count} ${outcome === 'found' ? 'found something' : OUTCOME_WORDS[outcome].toLowerCase()}`]
      : [];
  });
  return (
    <>
      {incomplete && <p class="lab-alert warn">{incomplete}</p>}
      {findings.length > 0 && (
        <ul aria-label="Findings">{findings.map((each) => FindingView(each, titles[each.fault]))}</ul>
      )}
      {runs !== 'check' && probes.length > 0 && list}
      {runs === 'check' && transports.length > 0 && (
        <details class="checker-tests" open={findings.length === 0}>
          <summary>
            All {probes.length} tests: {tally.reverse().join(', ')}
          </summary>
          {list}
        </details>
      )}
    </>
  );
}

export function ReportView({
  runs,
  subject,
  report,
  titles,
  recorded,
  children,
}: ReportViewProps): JSX.Element {
  return (
    <>
      <div class="pane-head">
        <span class="pane-title">Report</span>
        <span class="checker-subject">{subject}</span>
        <span class={`lab-badge ${recorded ? 'run-recorded' : 'run-live'}`}>
          {recorded ? 'Recorded' : 'Live'}
        </span>
      </div>
      <div class="checker-body">
        {report && <Verdict runs={runs} report={report} />}
        {children}
        {report && <Details runs={runs} report={report} titles={titles} />}
      </div>
    </>
  );
}
