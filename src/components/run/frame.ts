// Runs a widget's jobs one at a time, and keeps its frame's state, status and alert true.
import { ProgramError } from '../../engine/runtime.ts';
import { runScenario, type RunOptions, type Scenario } from '../../engine/scenario.ts';
import type { TraceEvent } from '../../engine/trace.ts';
import { messageOf, within } from '../../engine/wait.ts';
import { loadRuntime } from '../../runtime/index.ts';
import { CodePane } from '../editor/code-pane.ts';
import { workspaceOf } from '../editor/workspace.ts';
import { chosenRuntime, onRuntimeChange } from '../runtime-select/choice.ts';
import { DOWNLOAD_FAILED, isFailedImport, recover } from '../controls/lazy-import.ts';
import type { Choice } from '../controls/notice.ts';
import { RUN_END, showFailure, showState, showStatus } from '../controls/state.ts';
import { warmUp } from './widget.ts';
import { ACTION_EVENT, onAction } from '../controls/actions.ts';
import { basisOf, changeBetween, Outcomes, type Basis } from './outcomes.ts';

const RUNTIME_LIMIT_MS = 60_000;
const MAX_ALERT_CHARACTERS = 600;

export interface JobContext {
  /** Aborted by Stop, by a newer job, and by a change of the code, an input or the runtime. */
  signal: AbortSignal;
  /** Runs a scenario on the chosen runtime, with the reader's edits. */
  run<Result>(scenario: Scenario<Result>, options?: Omit<RunOptions, 'runtime' | 'signal'>): Promise<Result>;
}

/** Resolves with a sentence that says how it went. What it throws becomes the frame's alert. */
export type Job = (context: JobContext) => Promise<string | void>;

export class Frame {
  readonly element: HTMLElement;
  readonly #pane?: CodePane;
  readonly #outcomes: Outcomes;
  readonly #changeListeners: (() => void)[] = [];
  #job?: AbortController;
  /** The code of a widget that runs no example. */
  #files?: Basis;
  /** What the latest job began with, or else the recording. */
  #basis: Basis;
  /** What the status line said before it said that something had changed. */
  #restingStatus?: string;

  constructor(element: HTMLElement) {
    this.element = element;
    const runButton = element.querySelector<HTMLElement>('[data-action="run"]')!;
    const pane = element.querySelector<HTMLElement>('.code-pane');
    if (pane)
      this.#pane = new CodePane(pane, {
        onRun: () => runButton.click(),
        onEditing: () => warmUp(element, { editing: true }),
      });
    this.on('stop', () => this.stop());
    onRuntimeChange(() => {
      this.stop();
      if (element.dataset.state === 'failed') showState(element, 'idle', '');
    });
    element.addEventListener('runtime-fallback', () => runButton.click());

    this.#basis = basisOf(element, {}, 'recorded');
    this.#outcomes = new Outcomes(element, this.#basis);
    workspaceOf(element).onEdit(() => this.#review());
    element.addEventListener('input', () => this.#review());
    // A widget may fill in a field, which sends no event, as it mounts or in an action.
    element.addEventListener(ACTION_EVENT, () => queueMicrotask(() => this.#review()));
    queueMicrotask(() => this.#review());
  }

  /** Hears that the code or an input is no longer what the latest job, or else the recording, began with. */
  onChange(listener: () => void): void {
    this.#changeListeners.push(listener);
  }

  /** Says that what `part` shows is true of the present code and inputs, though no job drew it. */
  renew(part: Element): void {
    this.#outcomes.credit(part, this.#present());
    this.#outcomes.mark(this.#present());
  }

  #present(): Basis {
    return basisOf(this.element, this.#files ?? workspaceOf(this.element).edits());
  }

  /** Says what the code now is, where it is no example's. With a `hint` it is another program, which has not run yet. */
  follow(files: Basis, hint?: string): void {
    this.#files = files;
    if (hint === undefined) return this.#review();
    this.#end();
    this.#basis = this.#present();
    this.#restingStatus = undefined;
    showState(this.element, 'idle', hint);
  }

  #review(): void {
    const { element } = this;
    const present = this.#present();
    this.#outcomes.mark(present);
    const change = changeBetween(this.#basis, present);
    // The state is `starting` with no job while the click that mounted the widget is on its way.
    if (!this.#job && element.dataset.state === 'starting') return;
    if (change && this.#restingStatus === undefined) {
      const isResting = element.dataset.state === 'idle';
      this.#restingStatus = isResting ? element.querySelector('.frame-status')!.textContent : '';
      const run = element.querySelector('[data-action="run"]')!.textContent.trim();
      const stopped = this.#end() ? ', so the run was stopped' : '';
      delete element.dataset.verdict;
      showState(element, 'idle', `The ${change} has changed${stopped}. Press ${run} for a new result.`);
      for (const listener of this.#changeListeners) listener();
    } else if (!change && this.#restingStatus !== undefined) {
      this.announce(this.#restingStatus);
      this.#restingStatus = undefined;
    }
  }

  on(action: string, handle: (control: HTMLElement) => void): void {
    onAction(this.element, action, handle);
  }

  onRun(job: Job): void {
    this.on('run', () => void this.start(job));
  }

  announce(text: string): void {
    showStatus(this.element, text);
  }

  stop(): void {
    if (this.#end()) showState(this.element, 'idle', 'Stopped.');
  }

  /** Cancels the job under way, if there is one. Never rejects. `part` holds the outcomes that the job draws. */
  async start(job: Job, part: Element = this.element): Promise<void> {
    this.#end();
    this.#basis = this.#present();
    this.#restingStatus = undefined;
    delete this.element.dataset.verdict;
    const { signal } = (this.#job = new AbortController());
    showState(this.element, 'starting', 'Starting…');
    const run: JobContext['run'] = (scenario, options) => {
      // Not before now: a job that refuses its input leaves the old outcomes on show.
      if (!signal.aborted) this.renew(part);
      return this.#run(scenario, signal, options);
    };
    try {
      const summary = await job({ signal, run });
      if (!signal.aborted && this.#end()) showState(this.element, 'done', summary || 'Done.');
    } catch (error) {
      if (!signal.aborted && this.#end(messageOf(error))) this.#fail(error);
    }
  }

  #end(error?: string): boolean {
    const job = this.#job;
    this.#job = undefined;
    if (!job) return false;
    // Stop is about to be hidden, which would drop the keyboard's focus.
    if (this.element.querySelector('.frame-stop:focus'))
      this.element.querySelector<HTMLElement>('.frame-run')!.focus();
    this.element.dispatchEvent(new CustomEvent(RUN_END, { detail: error }));
    job.abort();
    return true;
  }

  async #run<Result>(
    scenario: Scenario<Result>,
    signal: AbortSignal,
    options: Omit<RunOptions, 'runtime' | 'signal'> = {},
  ): Promise<Result> {
    const runtime = await within(
      RUNTIME_LIMIT_MS,
      'the runtime to download',
      loadRuntime(chosenRuntime()),
      signal,
    );
    const edits = await workspaceOf(this.element).files();
    signal.throwIfAborted();
    return runScenario(scenario, {
      ...options,
      runtime,
      signal,
      files: { ...edits, ...options.files },
      onEvent: (event) => {
        if (signal.aborted) return;
        this.#nameTheWait(event);
        options.onEvent?.(event);
      },
    });
  }

  #nameTheWait(event: TraceEvent): void {
    if (this.element.dataset.state !== 'starting') return;
    if (event.type === 'start') this.announce(`Starting ${event.entry.split('/').pop()}…`);
    if (event.type === 'stage') this.announce(`${event.stage.replace(/…$/, '')}…`);
    if (event.type === 'request' || event.type === 'stdio') showState(this.element, 'running', 'Running…');
  }

  #fail(error: unknown): void {
    // The runtime's own notice explains a failed boot, and offers the way out.
    if (error instanceof Error && error.name === 'BootError')
      return showState(this.element, 'failed', 'The run failed.');
    if (isFailedImport(error)) {
      void recover(error, this.element, 'run');
      return showFailure(this.element, DOWNLOAD_FAILED);
    }
    const { file, line } = error instanceof ProgramError ? error.failure : {};
    const choices: Choice[] = [];
    if (file && line && this.#pane?.has(file))
      choices.push(['Show the line', () => void this.#pane?.open(file, { line, focus: true })]);
    // The end of a long message is kept, because that is where the file and line are.
    const message = messageOf(error);
    const half = MAX_ALERT_CHARACTERS / 2;
    const short =
      message.length > MAX_ALERT_CHARACTERS ? `${message.slice(0, half)} … ${message.slice(-half)}` : message;
    showFailure(this.element, short, choices);
  }
}

const frames = new WeakMap<HTMLElement, Frame>();

export function frameOf(element: HTMLElement): Frame {
  return frames.get(element) ?? frames.set(element, new Frame(element)).get(element)!;
}
