import { render } from 'preact';
import { parseEndpointUrl } from '../../checker/address.ts';
import { demonstrate, SUBJECTS, type Demonstration } from '../../checker/demonstrations.ts';
import { toneOf } from '../../checker/wording.ts';
import { frameOf, type JobContext } from '../run/frame.ts';
import { liveRun } from '../wire/live-run.tsx';
import { checkFromPage } from './from-page.ts';
import { PageLimits } from './PageLimits.tsx';
import { ReportView, type ReportViewProps } from './ReportView.tsx';

const FINISHED = 'Finished. The report is below.';

export function mount(element: HTMLElement): void {
  const frame = frameOf(element);
  const runs = element.dataset.runs as Demonstration;
  const titles = JSON.parse(element.dataset.titles!) as ReportViewProps['titles'];
  const choice = element.querySelector<HTMLSelectElement>('[name="subject"]')!;
  const field = element.querySelector<HTMLInputElement>('[name="url"]');
  const place = element.querySelector<HTMLElement>('.checker-report')!;
  const code = element.querySelector<HTMLElement>('.code-pane')!;
  const files = code.querySelector('select')!;
  let latestRun: AbortSignal | undefined;

  /** Returns the way to show this run's report. Until then it says that there is none. */
  function begin(subject: string, signal: AbortSignal): (props: Partial<ReportViewProps>) => void {
    // Held until the new report comes, so that the traffic below does not jump up and down.
    place.style.minHeight = `${place.offsetHeight}px`;
    if (!latestRun) place.replaceChildren();
    latestRun = signal;
    let finished = false;
    const draw = (props: Partial<ReportViewProps>): void => {
      if (latestRun === signal)
        render(<ReportView runs={runs} subject={subject} titles={titles} {...props} />, place);
    };
    draw({ children: <p>Checking…</p> });
    signal.addEventListener('abort', () => finished || draw({ children: <p>The check did not finish.</p> }));
    return (props) => {
      finished = true;
      if (latestRun === signal) place.style.minHeight = '';
      if (!signal.aborted) element.dataset.verdict = props.report ? toneOf(props.report) : 'warn';
      draw(props);
    };
  }

  async function checkSubject({ run, signal }: JobContext): Promise<string> {
    code.hidden = false;
    const show = begin(SUBJECTS[runs][choice.value]!.title, signal);
    const report = await run(demonstrate(runs, choice.value), { onEvent: liveRun(element).add });
    show({ report });
    return FINISHED;
  }

  async function checkUrl(input: HTMLInputElement, { run, signal }: JobContext): Promise<string> {
    input.setAttribute('aria-invalid', 'true');
    const url = parseEndpointUrl(input.value);
    input.removeAttribute('aria-invalid');
    // The guide's code has nothing to do with the reader's server.
    code.hidden = true;
    const show = begin(url.href, signal);
    const checked = await run(checkFromPage(url), { onEvent: liveRun(element).add });
    const { report } = checked;
    show({ report, children: <PageLimits url={url} {...checked} /> });
    return report ? FINISHED : 'Could not check this URL from the page.';
  }

  frame.onRun((context) => (field?.value.trim() ? checkUrl(field, context) : checkSubject(context)));
  frame.on('subject', () => {
    if (field) field.value = '';
    const { entry } = SUBJECTS[runs][choice.value]!;
    if (files.value !== entry) {
      files.value = entry;
      files.dispatchEvent(new Event('change', { bubbles: true }));
    }
    void frame.start(checkSubject);
  });
}
