// What each of the playground's buttons found.
import { parsePatch } from 'diff';
import type { ComponentChildren, JSX } from 'preact';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { ToolReply } from '../../engine/client/repo-client.ts';
import { type Results } from '../../engine/lab/results.ts';
import { DEFAULT_SETUP } from '../../engine/lab/setup.ts';
import type { Migration } from '../../migrate/result.ts';
import type { Finding } from '../../rehearsal/verdict.ts';
import { sitePath } from '../../site-path.ts';
import { Code, type CodeLine } from '../editor/Code.tsx';
import { Load, Measure } from '../lab/Outcome.tsx';
import { Reply } from '../sandbox/CallResult.tsx';

const MAX_DIFF_LINES = 2000;

function Pane({
  title,
  subject,
  children,
}: {
  title: string;
  subject?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <div class="pane-head">
        <p class="pane-title">{title}</p>
        {subject && <span class="playground-subject">{subject}</span>}
      </div>
      {children}
    </>
  );
}

export function CallView({ subject, reply }: { subject: string; reply: ToolReply }): JSX.Element {
  return (
    <Pane title="Result" subject={subject}>
      <div class="call-body" role="group" aria-label="What the tool returned" tabindex={0}>
        <Reply reply={reply} />
      </div>
    </Pane>
  );
}

export function ToolsView({
  subject,
  tools,
  choose,
}: {
  subject: string;
  tools: Tool[];
  choose(name: string): void;
}): JSX.Element {
  return (
    <Pane title="Tools" subject={subject}>
      <div class="playground-body playground-tools">
        {tools.map(({ name }) => (
          <button type="button" class="lab-button small" onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </div>
    </Pane>
  );
}

function Verdict({ text, fault, failed }: Finding & { failed?: boolean }): JSX.Element {
  return (
    <p class={`lab-alert ${failed ? 'fail' : 'ok'}`}>
      {text} {fault && <a href={sitePath(`/troubleshoot/${fault}/`)}>Cause and fix</a>}
    </p>
  );
}

export function CrashView({ subject, finding }: { subject: string; finding: Finding }): JSX.Element {
  return (
    <Pane title="Report" subject={subject}>
      <Verdict {...finding} failed />
    </Pane>
  );
}

export interface RehearsalViewProps {
  subject: string;
  /** Missing when an instance crashed before the first call. */
  results?: Results;
  /** Missing until the run has ended. */
  findings?: Finding[];
  failed?: boolean;
  /** How the same run went before the migration. */
  before?: string;
  /** Given for a server that Migrate may help. */
  migrate?(): void;
}

export function RehearsalView({
  subject,
  results,
  findings = [],
  failed,
  before,
  migrate,
}: RehearsalViewProps): JSX.Element {
  return (
    <Pane title="Round robin" subject={subject}>
      {findings.map((finding) => (
        <Verdict {...finding} failed={failed} />
      ))}
      <div class="playground-body">
        {before && <p>Before the migration, {before}.</p>}
        {failed && migrate && (
          <p>
            <button type="button" class="lab-button small" onClick={migrate}>
              See what Migrate would change
            </button>
          </p>
        )}
        {results && (
          <>
            <Measure name="posts" results={results} calls={DEFAULT_SETUP.calls} />
            <Measure name="runs" results={results} calls={DEFAULT_SETUP.calls} />
            <Load load={results.load} instances={DEFAULT_SETUP.instances} />
          </>
        )}
        {results?.errors.map(({ message, count }) => (
          <p class="playground-told">
            {count} × <code>{message}</code>
          </p>
        ))}
      </div>
    </Pane>
  );
}

function Diff({ diff }: { diff: string }): JSX.Element {
  const files = parsePatch(diff).map(({ newFileName = '', hunks }) => {
    const lines = hunks.flatMap(({ newStart, lines: changes }, index): CodeLine[] => [
      ...(index > 0 ? [{ tokens: [{ text: '⋯' }] }] : []),
      ...changes
        .filter((line) => !line.startsWith('\\'))
        .map((line): CodeLine => {
          const tokens = [{ text: line.slice(1).replace(/\r$/, '') }];
          if (line.startsWith('-')) return { tokens, change: 'removed' };
          return { tokens, number: newStart++, change: line.startsWith('+') ? 'added' : undefined };
        }),
    ]);
    const path = newFileName.replace(/^b\//, '');
    const rest =
      lines.length > MAX_DIFF_LINES && `${lines.length - MAX_DIFF_LINES} more lines are not shown.`;
    return (
      <>
        <p class="playground-diff-name">{path}</p>
        <Code lines={lines.slice(0, MAX_DIFF_LINES)} label={`Changes to ${path}`} />
        {rest && <p class="playground-body">{rest}</p>}
      </>
    );
  });
  return <div class="playground-diff">{files}</div>;
}

export function headlineOf({ outcome, endpoint }: Migration): string {
  if (outcome === 'manual') return 'Nothing was changed, because a rewrite could not be shown to be safe.';
  if (outcome === 'rewritten')
    return `This diff adds Streamable HTTP at ${endpoint}, and keeps the old routes.`;
  return `This server needs no migration.${endpoint ? ` It serves Streamable HTTP at ${endpoint}.` : ''}`;
}

export interface MigrationViewProps {
  migration: Migration;
  apply(): void;
  goTo(file: string, line: number): void;
}

export function MigrationView({ migration, apply, goTo }: MigrationViewProps): JSX.Element {
  const { outcome, diff, steps } = migration;
  return (
    <Pane title="Migration">
      <div class={`lab-alert notice ${outcome === 'manual' ? 'warn' : ''}`}>
        <p>{headlineOf(migration)}</p>
        {outcome === 'rewritten' && (
          <button type="button" class="lab-button primary small" onClick={apply}>
            Apply and run again
          </button>
        )}
      </div>
      {diff && <Diff diff={diff} />}
      {steps.length > 0 && (
        <div class="playground-body">
          <p>
            <b>{outcome === 'manual' ? 'To migrate this server by hand' : 'What is left to do'}</b>
          </p>
          <ol>
            {steps.map(({ file, line, text, guide }) => (
              <li>
                <button type="button" class="playground-place" onClick={() => goTo(file, line)}>
                  {file}:{line}
                </button>{' '}
                {text.split('`').map((part, at) => (at % 2 ? <code>{part}</code> : part))}{' '}
                <a href={sitePath(guide)}>Read how</a>
              </li>
            ))}
          </ol>
        </div>
      )}
    </Pane>
  );
}
