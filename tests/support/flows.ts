// What a reader does in a widget, described once for every browser and for the benchmarks.

export interface Action {
  /** The name of the widget's region. The page's first widget by default. */
  region?: string;
  /** Typed over the code first. */
  source?: string;
  /** A wait between the typing and the press. */
  pauseMs?: number;
  /** The name of the button that starts the run. */
  press: string;
}

export interface Outcome {
  state: string;
  text: string;
  /** From the press to the end of the run. */
  milliseconds: number;
}

/** Runs in the page, so it refers to nothing outside itself. */
export async function act({ region, source, pauseMs, press }: Action): Promise<Outcome> {
  const widget = document.querySelector<HTMLElement>(
    `section[data-state]${region ? `[aria-label="${region}"]` : ''}`,
  );
  const button = (name) =>
    [...widget.querySelectorAll('button')].find((one) => one.textContent.trim() === name);
  const until = (what, find) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const found = find();
        if (!found) return;
        observer.disconnect();
        resolve(found);
      };
      const observer = new MutationObserver(look);
      observer.observe(widget, { attributes: true, childList: true, subtree: true });
      setTimeout(
        () => reject(new Error(`Gave up waiting for ${what}: ${widget.innerText.slice(0, 400)}`)),
        90_000,
      );
      look();
    });

  widget.scrollIntoView();
  if (source !== undefined) {
    button('Edit').click();
    const editor = await until('the editor', () => widget.querySelector('[role="textbox"]'));
    const selectAll = navigator.platform.includes('Mac') ? { metaKey: true } : { ctrlKey: true };
    editor.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true, ...selectAll }));
    editor.dispatchEvent(
      Object.assign(new Event('paste', { bubbles: true }), { clipboardData: { getData: () => source } }),
    );
  }

  await new Promise((resolve) => setTimeout(resolve, pauseMs));

  const hasEnded = () => ['done', 'failed'].includes(widget.dataset.state);
  const began = performance.now();
  button(press).click();
  await until('the run to begin', () => !hasEnded());
  await until('the run to end', hasEnded);
  return { state: widget.dataset.state, milliseconds: performance.now() - began, text: widget.innerText };
}
