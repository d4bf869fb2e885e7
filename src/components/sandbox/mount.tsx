import { render } from 'preact';
import { callScenario, type CallSetup } from '../../engine/client/call-scenario.ts';
import { parseRepository } from '../../engine/client/repository-argument.ts';
import { SAMPLE_OWNER, SAMPLE_REPOSITORIES } from '../../engine/sample-github.ts';
import { liveGitHub } from '../../runtime/live-github.ts';
import { workspaceOf } from '../editor/workspace.ts';
import { frameOf } from '../run/frame.ts';
import { liveRun } from '../wire/live-run.tsx';
import { CallResult, type CallResultProps } from './CallResult.tsx';

const REAL_REPOSITORY = 'modelcontextprotocol/typescript-sdk';

/** A sample's name counts as its button spells it, with no owner. */
function withSampleOwner(text: string): string {
  const name = text.trim().toLowerCase();
  return SAMPLE_REPOSITORIES.includes(name) ? `${SAMPLE_OWNER}/${name}` : text;
}

/** What the reader can do about a tool error here. The tool's own advice is for whoever deploys it. */
function adviceFor(error: string, source: 'sample' | 'github', isSample: boolean): string {
  if (source === 'sample' && !isSample) return 'For a real repository, switch on Live GitHub, under Options.';
  if (source === 'github' && /rate limit|unreachable|timed out/i.test(error))
    return 'To use sample data, switch off Live GitHub, under Options.';
  return /GITHUB_[A-Z]/.test(error)
    ? 'Its advice is for a real server. Here, choose another sample under Options.'
    : '';
}

export function mount(element: HTMLElement): void {
  const frame = frameOf(element);
  const setup = JSON.parse(element.dataset.setup!) as CallSetup;
  const field = element.querySelector<HTMLInputElement>('[name="repository"]')!;
  const live = element.querySelector<HTMLInputElement>('[name="live"]')!;
  const result = element.querySelector<HTMLElement>('.call-result')!;
  let latestRun: AbortSignal | undefined;

  frame.on('sample', (button) => {
    field.value = button.dataset.repository!;
    live.checked = false;
    element.querySelector<HTMLElement>('[data-action="run"]')!.click();
  });
  frame.on('live', () => {
    if (live.checked && field.value.trim().startsWith(`${SAMPLE_OWNER}/`)) field.value = REAL_REPOSITORY;
    else if (!live.checked && field.value === REAL_REPOSITORY) field.value = field.defaultValue;
    frame.announce(
      live.checked
        ? 'The tool will call api.github.com from your browser, with no token.'
        : 'The tool will use sample data.',
    );
  });

  frame.onRun(async ({ run, signal }) => {
    field.setAttribute('aria-invalid', 'true');
    const repository = parseRepository(withSampleOwner(field.value));
    field.removeAttribute('aria-invalid');

    if (!latestRun) result.replaceChildren();
    latestRun = signal;
    const isSample = repository.owner === SAMPLE_OWNER;
    const source = live.checked && !isSample ? 'github' : 'sample';
    const show = (props: Omit<CallResultProps, 'source'>): void => {
      if (latestRun === signal) render(<CallResult source={source} {...props} />, result);
    };
    show({ message: 'Waiting for the result…' });
    // Someone who has edited the server may well have added a log line.
    if (Object.keys(workspaceOf(element).edits()).length > 0)
      element.querySelector<HTMLDetailsElement>('.run-logs')!.open = true;
    const view = liveRun(element);
    const scenario = callScenario({
      ...setup,
      repository,
      onProgress: ({ progress, message }) =>
        signal.aborted || show({ message: `Progress: ${message ?? progress}` }),
    });
    try {
      const outcome = await run(scenario, {
        onEvent: view.add,
        github: source === 'github' ? liveGitHub : undefined,
      });
      show({ reply: outcome.reply });
      if (!outcome.reply.isError)
        return `Done. The tool returned its result for ${repository.owner}/${repository.repo}.`;
      return `Done. The tool returned an error. ${adviceFor(outcome.error ?? '', source, isSample)}`.trim();
    } catch (error) {
      show({ message: signal.aborted ? 'Stopped before the result.' : 'No result.' });
      throw error;
    }
  });
}
