import { hydrate, render } from 'preact';
import { walkthrough, WALKTHROUGH_CALLS, type Step } from '../../engine/lab/walkthrough.ts';
import { sleep } from '../../engine/wait.ts';
import { conversationOf } from '../../wire/conversation.ts';
import { frameOf, type JobContext } from '../run/frame.ts';
import '../wire/controls.ts';
import '../wire/wire.css';
import { Wire } from '../wire/Wire.tsx';
import { Figure, type FigureProps } from './Figure.tsx';
import { trafficOf, type DemoServer, type Take } from './story.ts';

/** A real request takes a few milliseconds. It is shown afterwards, at a speed that the eye can follow. */
const LEG_MS = 550;
const REST_MS = 250;

type Shown = Take & Pick<FigureProps, 'live' | 'flight' | 'opened'>;

export function mount(element: HTMLElement): void {
  const frame = frameOf(element);
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const shown = new Map<HTMLElement, Shown>();
  element.style.setProperty('--leg', `${LEG_MS}ms`);
  for (const figure of element.querySelectorAll<HTMLElement>('.rr-figure')) {
    const take = JSON.parse(figure.dataset.take!) as Take;
    shown.set(figure, take);
    hydrate(<Figure steps={take.steps} />, figure);
  }

  function show(figure: HTMLElement, change: Partial<Shown>): void {
    const state = Object.assign(shown.get(figure)!, change);
    render(
      <Figure {...state}>
        {state.opened !== undefined && (
          <Wire key={state.opened} conversation={conversationOf(trafficOf(state, state.opened))} />
        )}
      </Figure>,
      figure,
    );
  }

  /** How many more steps the run under way may take before it pauses. */
  let allowance = 0;
  let underWay: AbortSignal | undefined;
  let resume = (): void => {};
  const isUnderWay = (): boolean => underWay?.aborted === false;

  async function demo({ run, signal }: JobContext): Promise<string> {
    underWay = signal;
    const server = element.querySelector<HTMLInputElement>('.rr-servers :checked')!.value as DemoServer;
    const figure = element.querySelector<HTMLElement>(`[data-server="${server}"]`)!;
    const take: Take = { steps: [], events: [] };
    // What is on show stays until the servers have answered, in case they cannot be started.
    const showTake = (flight?: Shown['flight']): void =>
      show(figure, { ...take, flight, live: true, ...(take.steps.length === 0 && { opened: undefined }) });
    signal.addEventListener('abort', () => show(figure, { flight: undefined }));

    async function onStep(step: Step): Promise<void> {
      for (const leg of ['out', 'back'] as const) {
        signal.throwIfAborted();
        if (reducedMotion.matches) break;
        showTake({ step, leg });
        await sleep(LEG_MS, signal);
      }
      if (take.steps.length === 0) showTake();
      take.steps.push(step);
      showTake();
      if (take.steps.length > WALKTHROUGH_CALLS) return;
      allowance = Math.max(allowance - 1, 0);
      if (allowance > 0) await sleep(reducedMotion.matches ? LEG_MS + REST_MS : REST_MS, signal);
      if (allowance > 0) return;
      frame.announce('Paused. Step sends the next call, and Play sends the rest.');
      await new Promise<void>((resolve) => (resume = resolve));
      frame.announce('Running…');
    }

    await run(walkthrough(server, onStep), {
      onEvent: (event) => 'exchange' in event && take.events.push(event),
    });
    return 'Finished. Choose a letter to open its request, or try another server.';
  }

  function allow(steps: number): void {
    allowance = steps;
    if (isUnderWay()) resume();
    else void frame.start(demo);
  }

  frame.on('run', () => allow(Infinity));
  // While it plays, Step pauses it. Otherwise each press counts, however quickly they come.
  frame.on('step', () => allow(!isUnderWay() ? 1 : allowance === Infinity ? 0 : allowance + 1));
  frame.on('switch', () => {
    const playing = isUnderWay() && allowance === Infinity;
    frame.stop();
    if (playing) allow(Infinity);
    else frame.announce('Play runs this server in your browser.');
  });
  frame.on('open', (control) => {
    const figure = control.closest<HTMLElement>('.rr-figure')!;
    const index = Number((control as HTMLButtonElement).value);
    show(figure, { opened: shown.get(figure)!.opened === index ? undefined : index });
  });
}
