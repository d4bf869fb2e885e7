import type { ComponentChildren, JSX } from 'preact';
import { INSTANCE_NAMES } from '../../engine/balancer/instances.ts';
import {
  describeTally,
  emptyResults,
  emptyTally,
  MEASURE_TITLES,
  type MeasureName,
  type Results,
} from '../../engine/lab/results.ts';
import { KNOBS, type Setup } from '../../engine/lab/setup.ts';
import { why } from '../../engine/lab/why.ts';
import { withWholeWords } from '../controls/whole-words.tsx';
import { commandFor, describeSetup } from './describe.ts';

export interface OutcomeProps {
  setup: Setup;
  state: 'Not run' | 'Recorded' | 'Running' | 'Live' | 'Stopped';
  results?: Results;
  /** The server's source is the reader's, so the stock explanation may not hold. */
  edited?: boolean;
  /** The first run's traffic. */
  children?: ComponentChildren;
}

const percent = (part: number, whole: number): string => `${(100 * part) / (whole || 1)}%`;

export function Measure({
  name,
  results,
  calls,
}: {
  name: MeasureName;
  results: Results;
  calls: number;
}): JSX.Element {
  const measure = results[name];
  const events = name === 'posts' ? results.events : [];
  return (
    <div class="outcome-measure">
      <p>
        <span>{MEASURE_TITLES[name]}</span>{' '}
        <strong data-failed={measure.total > 0 ? measure.failed > 0 : undefined}>
          {measure.total > 0 ? describeTally(measure) : '–'}
        </strong>
      </p>
      <div class="outcome-timeline" aria-hidden="true">
        {measure.timeline.map(({ total, failed }) => (
          <span data-made={total > 0 || undefined} style={{ '--failed': percent(failed, total) }} />
        ))}
        {events.map(({ after }) => (
          <i style={{ left: percent(after, calls) }} />
        ))}
      </div>
      {events.length > 0 && (
        <p class="outcome-events">
          {events.map(({ after, text }) => `${text} after call ${after}`).join(', ')}
        </p>
      )}
    </div>
  );
}

export function Load({ load, instances }: { load: Results['load']; instances: number }): JSX.Element {
  const rows = INSTANCE_NAMES.filter((name, index) => index < instances || name in load).map((name) => ({
    name,
    ...(load[name] ?? emptyTally()),
  }));
  const busiest = Math.max(...rows.map(({ total }) => total));
  return (
    <ul class="outcome-load" aria-label="Requests to each instance">
      {rows.map(({ name, total, failed }) => (
        <li data-instance={name}>
          <span class="lab-instance">{name}</span>
          <span
            class="outcome-bar"
            style={{ width: percent(total, busiest), '--failed': percent(failed, total) }}
          />
          <span>
            {total.toLocaleString('en')} {total === 1 ? 'request' : 'requests'}
            {failed > 0 && `, ${failed.toLocaleString('en')} failed`}
          </span>
        </li>
      ))}
    </ul>
  );
}

function explanationOf({ setup, state, results, edited }: OutcomeProps & { results: Results }): string {
  if (state === 'Not run') return 'Press Run to see what happens, and why.';
  if (state === 'Running') return 'The explanation comes when the run has finished.';
  if (state === 'Stopped') return 'The run stopped early, so these counts are incomplete.';
  if (!edited) return why(setup, results);
  return results.errors.length > 0
    ? 'You edited this server. To see why calls failed, read what the clients were told.'
    : 'You edited this server, and every call worked.';
}

/** One set-up's results. Every bar has its numbers beside it. */
export function Outcome({
  setup,
  state,
  results = emptyResults(setup.calls),
  edited,
  children,
}: OutcomeProps): JSX.Element {
  return (
    <>
      <div class="outcome-heading">
        <strong>
          {KNOBS.server.choices[setup.server]}
          {edited && ', edited'}
        </strong>
        <span class={`lab-badge ${state === 'Live' ? 'run-live' : 'run-recorded'}`} data-shows={state}>
          {state}
        </span>
        <span>{describeSetup(setup)}</span>
      </div>
      <Measure name="posts" results={results} calls={setup.calls} />
      <Measure name="runs" results={results} calls={setup.calls} />
      <Load load={results.load} instances={setup.instances} />
      <p class="outcome-why">{withWholeWords(explanationOf({ setup, state, results, edited }))}</p>
      <div class="outcome-more">
        {results.errors.length > 0 && (
          <details>
            <summary>What the clients were told</summary>
            {results.errors.map(({ message, count }) => (
              <p>
                {count.toLocaleString('en')} × <code>{message}</code>
              </p>
            ))}
          </details>
        )}
        {children && (
          <details>
            <summary>The first new client, on the wire</summary>
            {children}
          </details>
        )}
        <details>
          <summary>On the command line</summary>
          <p>
            <code>{commandFor(setup)}</code>
          </p>
        </details>
      </div>
    </>
  );
}
