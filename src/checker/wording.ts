// The words for a report, shared by the command line and the page.
import { hasError, SDKS, type GetStream, type Outcome, type Report, type SessionUse } from './report.ts';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  passed: 'Passed',
  found: 'Found',
  'could-not-tell': 'Could not tell',
  'not-tested': 'Not tested',
};

export const SESSION_WORDS: Record<SessionUse, string> = {
  none: 'The server issues no session id.',
  enforced: 'The server issues a session id, and requires it on later requests.',
  ignored: 'The server issues a session id, but serves requests without it.',
  unknown: 'The checker could not tell whether the server uses sessions.',
};

const BARE_GET = 'A GET with no handshake';

export const GET_STREAM_WORDS: Record<GetStream, string> = {
  'not-offered': `${BARE_GET} gets 405: no stream is offered.`,
  'other-4xx': `${BARE_GET} is refused with a 4xx status other than 405.`,
  closed: `${BARE_GET} opens a stream, which then ends.`,
  'not-event-stream': `${BARE_GET} succeeds, but gets something other than an event stream.`,
  open: `${BARE_GET} opens a stream, which stays open.`,
  'network-error': `${BARE_GET} gets no answer.`,
  other: `${BARE_GET} gets a server error, or a redirect that leads nowhere.`,
};

const TRANSPORT_NAMES = {
  'streamable-http': 'Streamable HTTP',
  'http-sse': 'the deprecated HTTP+SSE transport',
};
const LIST = new Intl.ListFormat('en-GB');
const CHOICE = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** What kind of server this is, in sentences. It says nothing of what was not seen. */
export function overviewOf({ transports, revisions, session, sdk }: Report): string[] {
  const names = LIST.format(transports.map((transport) => TRANSPORT_NAMES[transport]));
  const accepted = `${revisions.length === 1 ? 'revision' : 'revisions'} ${LIST.format(revisions)}`;
  return [
    transports.length > 0 && `The server speaks ${names}.`,
    revisions.length > 0 && `It accepts ${accepted} of MCP.`,
    session !== 'unknown' && SESSION_WORDS[session].replace('The server', 'It'),
    sdk !== undefined &&
      `Its answers match those of ${CHOICE.format(sdk.possible.map((name) => SDKS[name]))}.`,
  ].filter((sentence) => sentence !== false);
}

function counted(count: number, noun: string): string {
  return `${count || 'no'} ${noun}${count === 1 ? '' : 's'}`;
}

function cannotPage({ pagination }: Report): boolean {
  return pagination === 'loop' || pagination === 'broken';
}

function countOf({ probes }: Report, wanted: Outcome): number {
  return probes.filter(({ outcome }) => outcome === wanted).length;
}

/** `ok` only if the check finished, found nothing to mend, and could judge all that it tried. */
export function toneOf(report: Report): 'ok' | 'warn' | 'fail' {
  if (hasError(report)) return 'fail';
  const warned = report.findings.some(({ severity }) => severity === 'warning') || cannotPage(report);
  return warned || report.incomplete || countOf(report, 'could-not-tell') > 0 ? 'warn' : 'ok';
}

/** A sentence or two. Nothing that could not be told is counted as a pass. */
export function summaryOf(report: Report): string {
  const { findings, incomplete } = report;
  const [errors, warnings] = ['error', 'warning'].map((wanted) =>
    counted(findings.filter(({ severity }) => severity === wanted).length, wanted),
  );
  const paging = cannotPage(report) ? ' But a client cannot page through tools/list.' : '';
  const found = `Found ${errors} and ${warnings}.${paging}`;
  if (incomplete) return `${findings.length > 0 ? `${found} ` : ''}Could not finish the check.`;
  const unsure = countOf(report, 'could-not-tell');
  return unsure > 0 ? `${found} ${counted(unsure, 'test')} could not tell.` : found;
}
