// Every step is already in the page. This only says which is the current one, and the styles do the rest.
const ARROW_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Play stays on a step for as long as it takes to see its arrows and read its caption. */
const LOOK_MS = 1500;
const WORD_MS = 250;

for (const figure of document.querySelectorAll('.step-figure')) {
  const view = figure.querySelector('.wire')!;
  const controls = figure.querySelector<HTMLElement>('.figure-controls')!;
  const steps = [...view.querySelectorAll<HTMLElement>(':scope > ol > li')];
  const [back, forward, play, ...numbers] = controls.querySelectorAll('button');
  const last = steps.length - 1;
  let current = 0;
  let timer: number | undefined;

  const pause = (): void => {
    clearTimeout(timer);
    timer = undefined;
    play!.textContent = 'Play';
  };

  const show = (index: number): void => {
    const step = steps[index];
    if (!step) return;
    pause();
    current = index;
    for (const list of [steps, numbers])
      list.forEach((each, at) => (each.ariaCurrent = at === index ? 'step' : null));
    back!.ariaDisabled = String(index === 0);
    forward!.textContent = index === last ? 'Start again' : 'Step';
    figure.querySelector('[aria-live]')!.replaceChildren(step.firstElementChild!.cloneNode(true));
    for (const opened of view.querySelectorAll('details')) opened.open = false;
    // Not scrollIntoView, which would move the page too.
    view.scrollTop += step.getBoundingClientRect().bottom - view.getBoundingClientRect().bottom + 24;
  };

  const playFrom = (index: number): void => {
    show(index);
    if (index === last) return;
    const words = steps[index]!.querySelector('p')!.textContent.split(' ').length;
    timer = window.setTimeout(() => playFrom(index + 1), LOOK_MS + words * WORD_MS);
    play!.textContent = 'Pause';
  };

  // The caption on show has been read already, so Play moves on at once.
  play!.addEventListener('click', () => (timer ? pause() : playFrom(current === last ? 0 : current + 1)));
  // The next step would close the line that the reader has just opened.
  view.addEventListener('click', pause);
  back!.addEventListener('click', () => show(current - 1));
  forward!.addEventListener('click', () => show(current === last ? 0 : current + 1));
  numbers.forEach((button, index) => button.addEventListener('click', () => show(index)));
  controls.addEventListener('keydown', ({ key, altKey, metaKey }) => {
    if (key in ARROW_KEYS && !altKey && !metaKey) show(current + ARROW_KEYS[key]!);
  });
}
