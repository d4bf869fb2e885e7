import { render } from 'preact';
import { prefetchClient } from '../../engine/client/prefetch.ts';
import { experiment } from '../../engine/lab/experiment.ts';
import type { Results } from '../../engine/lab/results.ts';
import { LAB_SERVERS, type Setup } from '../../engine/lab/setup.ts';
import { messageOf } from '../../engine/wait.ts';
import { Conversation } from '../../wire/conversation.ts';
import { originalOf } from '../../workspace/sources.ts';
import { workspaceOf } from '../editor/workspace.ts';
import { frameOf, type JobContext } from '../run/frame.ts';
import { copyText } from '../controls/clipboard.ts';
import { notice } from '../controls/notice.ts';
import { showState } from '../controls/state.ts';
import '../wire/controls.ts';
import '../wire/wire.css';
import { Wire } from '../wire/Wire.tsx';
import { hasSetupInAddress } from './address.ts';
import { describeEnd, HINTS, setupsOf } from './describe.ts';
import { fillForm, linkTo, readForm, usesEdits } from './form.ts';
import { Outcome, type OutcomeProps } from './Outcome.tsx';

/** However fast calls finish, a side is drawn no more often than this. */
const DRAW_INTERVAL_MS = 250;

export function mount(element: HTMLElement): void {
  const frame = frameOf(element);
  const workspace = workspaceOf(element);
  const form = element.querySelector('.lab-knobs')?.closest('form');
  const sides = [...element.querySelectorAll<HTMLElement>('.lab-side')];
  const preset = setupsOf(new URLSearchParams(element.dataset.query));
  const recordings = JSON.parse(element.dataset.recordings ?? '{}') as Record<string, Results>;
  /** The set-up and the edits that each side's results belong to. */
  const shown = preset.map((setup) => JSON.stringify([setup, []]));

  /** The reader's edits that one side runs. An edit of another server's own file is not among them. */
  function editsOf({ server }: Setup, index: number): [path: string, source: string][] {
    if (form && !usesEdits(form, index)) return [];
    const others = Object.values(LAB_SERVERS).filter(({ entry }) => entry !== LAB_SERVERS[server].entry);
    return Object.entries(workspace.edits()).filter(([path]) => !others.some(({ entry }) => entry === path));
  }
  const basisOf = (setup: Setup, index: number): string => JSON.stringify([setup, editsOf(setup, index)]);

  function draw(index: number, basis: string, props: OutcomeProps): void {
    const side = sides[index]!;
    // Preact takes over from the recording that the build rendered.
    if (!side.dataset.drawn) side.replaceChildren();
    side.dataset.drawn = 'true';
    shown[index] = basis;
    render(<Outcome {...props} />, side);
  }

  /** Resolves with whether any call failed. */
  async function runSide({ run, signal }: JobContext, setup: Setup, index: number): Promise<boolean> {
    prefetchClient(LAB_SERVERS[setup.server].client);
    const basis = basisOf(setup, index);
    const edited = editsOf(setup, index).length > 0;
    const originals = await Promise.all(
      Object.keys(edited ? {} : workspace.edits()).map(
        async (path) => [path, await originalOf(path)] as const,
      ),
    );
    signal.throwIfAborted();

    const firstRun = new Conversation();
    let results: Results | undefined;
    const drawAs = (state: OutcomeProps['state']): void => {
      const children = firstRun.finished && firstRun.rows.length > 0 && <Wire conversation={firstRun} />;
      draw(index, basis, { setup, state, results, edited, children });
    };
    const timer = setInterval(drawAs, DRAW_INTERVAL_MS, 'Running');
    const end = (state: OutcomeProps['state']): void => {
      signal.removeEventListener('abort', stopped);
      clearInterval(timer);
      firstRun.finish();
      drawAs(state);
    };
    const stopped = (): void => end('Stopped');
    signal.addEventListener('abort', stopped);
    drawAs('Running');

    const { posts, runs } = await run(experiment(setup, { onProgress: (latest) => (results = latest) }), {
      files: Object.fromEntries(originals),
      onEvent: (event) => 'exchange' in event && firstRun.add(event),
    });
    signal.throwIfAborted();
    end('Live');
    return posts.failed + runs.failed > 0;
  }

  frame.onRun(async (context) => {
    const running = (form ? readForm(form) : preset).map((setup, index) => runSide(context, setup, index));
    return describeEnd(await Promise.all(running));
  });
  if (!form) return;

  const complain = (text: string): void =>
    element.querySelector('.frame-alert')!.replaceChildren(notice('warn', text));

  /** Results never stay beside settings or code that they do not belong to. Undefined for a wrong setting. */
  const refresh = (): Setup[] | undefined => {
    let setups: Setup[] = [];
    let mistake: string | undefined;
    try {
      setups = readForm(form);
    } catch (error) {
      mistake = messageOf(error);
    }
    const isStale = (index: number): boolean => basisOf(setups[index]!, index) !== shown[index];
    const hasChanged = sides.some((side, index) =>
      setups[index] ? side.hidden || isStale(index) : !side.hidden,
    );
    if (hasChanged) frame.stop();
    for (const [index, side] of sides.entries()) {
      const setup = setups[index];
      side.hidden = !setup;
      if (!setup || !isStale(index)) continue;
      const edited = editsOf(setup, index).length > 0;
      const results = edited ? undefined : recordings[JSON.stringify(setup)];
      draw(index, basisOf(setup, index), { setup, state: results ? 'Recorded' : 'Not run', results, edited });
    }
    if (hasChanged || element.dataset.state === 'idle') {
      const isRecorded = sides.every((side) => side.hidden || side.querySelector('[data-shows="Recorded"]'));
      showState(element, 'idle', isRecorded && !mistake ? HINTS.recorded : HINTS.notRun);
    }
    if (mistake) complain(mistake);
    return mistake ? undefined : setups;
  };

  const turn = (control: HTMLElement): void => {
    if (control.matches('[name="scenario"]'))
      fillForm(form, setupsOf(new URLSearchParams((control as HTMLInputElement).value)));
    const setups = refresh();
    if (setups) history.replaceState(history.state, '', linkTo(setups) + location.hash);
  };

  const followAddress = (): void => {
    try {
      fillForm(form, hasSetupInAddress() ? setupsOf(new URLSearchParams(location.search)) : preset);
      refresh();
      if (!form.querySelector('[name="scenario"]:checked'))
        form.querySelector<HTMLDetailsElement>('.lab-settings')!.open = true;
    } catch (error) {
      // A wrong address stays as it is, for the reader to correct.
      refresh();
      complain(`This address was not loaded. ${messageOf(error)}`);
    }
  };

  form.addEventListener('input', ({ target }) => turn(target as HTMLElement));
  frame.on('turn', turn);
  frame.on('follow-address', followAddress);
  frame.onChange(refresh);
  workspace.onEdit(refresh);
  frame.on('copy-link', (button) => {
    const setups = refresh();
    if (!setups) return;
    if (copyText(linkTo(setups), button))
      frame.announce('Link copied. It holds the settings, but not your edits.');
    else complain(`This browser did not let the page copy. The link is ${linkTo(setups)}`);
  });

  if (hasSetupInAddress()) followAddress();
  else if (Object.keys(workspace.edits()).length > 0) refresh();
}
