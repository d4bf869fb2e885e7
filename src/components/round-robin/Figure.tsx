import type { ComponentChildren, JSX } from 'preact';
import { WALKTHROUGH_CALLS, type Step } from '../../engine/lab/walkthrough.ts';
import { Stage, type Flight } from './Stage.tsx';
import { conclusion, describeStep, summary, tallyOf } from './story.ts';

export interface FigureProps {
  steps: Step[];
  live?: boolean;
  flight?: Flight;
  /** The step whose traffic is showing, as the children. */
  opened?: number;
  children?: ComponentChildren;
}

function caption(steps: Step[], opened?: number): string {
  if (opened !== undefined) return describeStep(steps, opened);
  if (steps.length > WALKTHROUGH_CALLS) return conclusion(steps);
  return steps.length > 0
    ? describeStep(steps, steps.length - 1)
    : 'Three new processes. None knows the client.';
}

export function Figure({ steps, live, flight, opened, children }: FigureProps): JSX.Element {
  const { total, failed } = tallyOf(steps);
  const label = `One client, a round-robin balancer, and instances A, B and C. ${total > 0 ? summary(steps) : ''}`;
  return (
    <>
      <Stage steps={steps} flight={flight} label={label} />
      <div class="rr-score">
        <p class="rr-tally" data-failed={total > 0 ? failed > 0 : undefined}>
          <strong>
            {failed} of {total}
          </strong>{' '}
          calls failed
        </p>
        <span class={`lab-badge ${live ? 'run-live' : 'run-recorded'}`}>{live ? 'Live' : 'Recorded'}</span>
        <p class="step-caption" aria-live="polite">
          {caption(steps, opened)}
        </p>
        <ol class="step-strip" aria-label="Requests. Choose one to see its traffic.">
          {Array.from({ length: WALKTHROUGH_CALLS + 1 }, (_, index) => {
            const step = steps[index];
            if (!step) return <li aria-hidden="true" />;
            return (
              <li>
                <button
                  type="button"
                  data-action="open"
                  data-instance={step.instance}
                  data-failed={index > 0 ? step.failed : undefined}
                  value={index}
                  aria-expanded={opened === index}
                  title={describeStep(steps, index)}
                >
                  <span aria-hidden="true">{step.instance}</span>
                  <span aria-hidden="true">{index === 0 ? '⇄' : step.failed ? '✗' : '✓'}</span>
                  <span class="sr-only">{describeStep(steps, index)}</span>
                </button>
              </li>
            );
          })}
        </ol>
      </div>
      {children && <div class="rr-traffic">{children}</div>}
    </>
  );
}
