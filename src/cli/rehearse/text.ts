// A rehearsal as the terminal shows it.
import { stripVTControlCharacters } from 'node:util';
import { describeTally, MEASURE_TITLES, type Results, type Tally } from '../../engine/lab/results.ts';
import { KNOBS } from '../../engine/lab/setup.ts';
import { guideHint, guideLink } from '../guide.ts';
import { printable } from '../printable.ts';
import type { Baseline } from '../../rehearsal/alone.ts';
import type { Plan } from './plan.ts';
import type { Finding } from '../../rehearsal/verdict.ts';

const BAR_WIDTH = 24;
const OUTPUT_LINES = 30;
const OUTPUT_LINE_CHARACTERS = 400;

function transportTitle({ kind, hasSession }: Baseline): string {
  if (kind !== 'streamable-http') return KNOBS.server.choices[kind];
  return KNOBS.server.choices[hasSession ? 'sessions' : 'stateless'];
}

function bar({ total, failed }: Tally, busiest: number): string {
  const cells = (requests: number): number => Math.ceil((requests * (BAR_WIDTH - 1)) / busiest);
  return ('█'.repeat(cells(total - failed)) + '░'.repeat(cells(failed))).padEnd(BAR_WIDTH);
}

function fleetPicture({ load }: Results): string[] {
  const rows = Object.entries(load);
  const busiest = Math.max(1, ...rows.map(([, { total }]) => total));
  const trunk = 'Clients ── Balancer ─';
  return rows.map(([name, tally], index) => {
    const isLast = index === rows.length - 1;
    const branch =
      index === 0 ? trunk + (isLast ? '─' : '┬') : ' '.repeat(trunk.length) + (isLast ? '└' : '├');
    return `${branch}─ ${name}  ${bar(tally, busiest)} ${describeTally(tally)}`;
  });
}

export function picture({ setup }: Plan, baseline: Baseline, results: Results): string {
  const measures = (['posts', 'runs'] as const).flatMap((name) => [
    `${MEASURE_TITLES[name].padEnd(34)} ${describeTally(results[name])}`,
    `  ${results[name].timeline.map(({ failed }) => (failed > 0 ? '✗' : '✓')).join('')}`,
    ...(name === 'posts' ? results.events.map(({ after, text }) => `  After ${after} calls: ${text}`) : []),
  ]);
  return [
    `${transportTitle(baseline)} × ${setup.instances}. Policy: ${KNOBS.policy.choices[setup.policy]}. Event: ${KNOBS.event.choices[setup.event]}.`,
    '',
    `${' '.repeat(27)}HTTP requests: █ accepted, ░ failed`,
    ...fleetPicture(results),
    '',
    ...measures,
    ...results.errors.map(
      ({ message, count }, index) => `${index === 0 ? '\n' : ''}${count} × ${printable(message)}`,
    ),
  ].join('\n');
}

export function verdictText(findings: Finding[], guide?: string): string {
  const lines = findings.flatMap(({ text, fault }) => [
    printable(text),
    fault && `  ${guideLink(fault, guide)}`,
  ]);
  return [...lines, findings.some(({ fault }) => fault) && guideHint(guide)].filter(Boolean).join('\n');
}

/** The end of what an instance printed, as text that cannot drive the terminal. */
export function outputText(output: string, { hide }: Plan): string {
  const lines = hide(stripVTControlCharacters(output)).trimEnd().split(/\r?\n/);
  if (!lines.some(Boolean)) return 'It printed nothing.';
  return [
    lines.length > OUTPUT_LINES ? `The last ${OUTPUT_LINES} lines of its output:` : 'Its output:',
    ...lines
      .slice(-OUTPUT_LINES)
      .map((line) => `  │ ${printable(line.slice(0, OUTPUT_LINE_CHARACTERS).replaceAll('\t', '  '))}`),
  ].join('\n');
}
