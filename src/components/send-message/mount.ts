import { WHY_NOT_SAVED } from '../../course/records.ts';
import { describeAnswer, ensureSendable, sendByHand } from '../../figures/by-hand.ts';
import { notice } from '../controls/notice.ts';
import { frameOf, type Job } from '../run/frame.ts';
import { savedMessages, saveMessage } from './saved.ts';
import { piecesOf } from './wrapping.ts';

export function mount(element: HTMLElement): void {
  const frame = frameOf(element);
  const message = element.querySelector('textarea')!;
  const answer = element.querySelector('.send-answer pre')!;
  const badge = element.querySelector('.send-answer .lab-badge')!;

  function show(raw: string): void {
    answer.replaceChildren(...piecesOf(raw).flatMap((piece) => [piece, document.createElement('wbr')]));
    badge.textContent = 'Live';
    badge.classList.replace('run-recorded', 'run-live');
  }

  const send: Job = async ({ run }) => {
    ensureSendable(message.value);
    show('');
    return describeAnswer(await run(sendByHand(message.value, show)));
  };
  frame.onRun(send);

  // Each example keeps its edit while another is on show, even if storage refuses it.
  const edits = new Map(savedMessages().map(({ example, text }) => [example, text]));
  const examples = [...element.querySelectorAll<HTMLButtonElement>('[data-action="example"]')];
  const reset = element.querySelector<HTMLElement>('[data-action="reset-message"]')!;
  let chosen = examples[0]!;

  function choose(example: HTMLButtonElement): void {
    chosen = example;
    for (const each of examples) each.ariaPressed = String(each === chosen);
    message.value = edits.get(chosen.name) ?? chosen.value;
    reset.hidden = !edits.has(chosen.name);
  }

  function keep(): void {
    const text = message.value.trim() && message.value !== chosen.value ? message.value : undefined;
    if (text) edits.set(chosen.name, text);
    else edits.delete(chosen.name);
    reset.hidden = message.value === chosen.value;
    const trouble = saveMessage(chosen.name, text);
    const warning =
      trouble && text ? [notice('warn', `This message is not saved: ${WHY_NOT_SAVED[trouble]}.`)] : [];
    element.querySelector('.send-notice')!.replaceChildren(...warning);
  }

  // The reader may have begun to type while this module was on its way.
  if (message.value !== chosen.value) keep();
  else choose(examples.find(({ name }) => name === [...edits.keys()].at(-1)) ?? chosen);

  message.addEventListener('input', keep);
  frame.on('example', (example) => {
    choose(example as HTMLButtonElement);
    void frame.start(send);
  });
  frame.on('reset-message', () => {
    message.value = chosen.value;
    message.focus();
    keep();
  });

  message.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) void frame.start(send);
  });
}
