// Draws the boot of the page's one container, in the widget that the reader last used.
import { boot, status } from '../../runtime/webcontainer/boot.ts';
import { isolatePage, isReloadingToIsolate, releaseIsolation } from '../../runtime/webcontainer/isolation.ts';
import { STAGES, type Status } from '../../runtime/webcontainer/status.ts';
import { checkSupport } from '../../runtime/webcontainer/support.ts';
import { notice as alertOf, type Choice } from '../controls/notice.ts';
import { chooseRuntime, chosenRuntime } from './choice.ts';
import { lastUsedNotice, NOTICES, PANEL } from './notices.ts';
import { keepTyped, restoreTyped } from './typed.ts';

/** In `sessionStorage` across the reload that isolates the page: the index of the notice that asked for it. */
const RESUME_KEY = 'mcp-lab:resume-boot';
const IDLE_SUMMARY = NOTICES[0]?.querySelector('[data-summary]')?.textContent ?? '';

function summaryOf(now: Status): string {
  if (now.state === 'booting') return `${STAGES[now.stage]}…`;
  if (now.state === 'ready') return `WebContainer is ready, with Node ${now.nodeVersion.replace(/^v/, '')}.`;
  return now.state === 'failed' ? 'WebContainer is not running.' : IDLE_SUMMARY;
}

function troubleOf(now: Status): string {
  if (now.state === 'failed') return `WebContainer cannot run. ${now.message}`;
  if (now.state !== 'booting' || !now.warning) return '';
  return `WebContainer is slow to start, and may still finish. ${now.warning}`;
}

/** Writing the same text again would have it announced again. */
function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function draw(notice: HTMLElement, now: Status): void {
  const part = (selector: string): HTMLElement => notice.querySelector(selector)!;
  const active = notice === lastUsedNotice();
  part('[data-summary]').ariaLive = active ? 'polite' : 'off';
  setText(part('[data-summary]'), summaryOf(now));

  part('.runtime-stages').hidden = !active || now.state !== 'booting';
  for (const item of notice.querySelectorAll<HTMLElement>('[data-stage]'))
    item.ariaCurrent = now.state === 'booting' && item.dataset.stage === now.stage ? 'step' : null;

  const trouble = active ? troubleOf(now) : '';
  const place = part('[data-trouble]');
  if (trouble === (place.querySelector('p')?.textContent ?? '')) return;
  if (place.contains(document.activeElement)) focusSelect(notice);
  const tone = now.state === 'failed' ? 'fail' : 'warn';
  const wayOut: Choice = ['Use the instant runtime', () => fallBack(notice)];
  place.replaceChildren(...(trouble ? [alertOf(tone, trouble, [wayOut])] : []));
}

function focusSelect(notice: HTMLElement | undefined): void {
  notice?.closest(PANEL)?.querySelector<HTMLElement>('[data-runtime-select]')?.focus();
}

function fallBack(notice: HTMLElement): void {
  focusSelect(notice);
  chooseRuntime('worker');
  notice.dispatchEvent(new Event('runtime-fallback', { bubbles: true }));
}

status.watch((now) => NOTICES.forEach((notice) => draw(notice, now)));

// If isolating the page reloads it, the reader comes back to the same control.
let isolating = false;
status.watch((now) => {
  if (isolating) sessionStorage.removeItem(RESUME_KEY);
  isolating = now.state === 'booting' && now.stage === 'isolate';
  if (isolating) sessionStorage.setItem(RESUME_KEY, String(NOTICES.indexOf(lastUsedNotice()!)));
});
addEventListener('pagehide', () => isReloadingToIsolate() && keepTyped());

/** Boots as soon as WebContainer is chosen, so that any trouble shows before Run. */
export async function applyChoice(): Promise<void> {
  // The notice shows why a boot failed, and a browser with no service workers has none to remove.
  await (chosenRuntime() === 'webcontainer' ? boot() : releaseIsolation()).catch(() => {});
}

/** A page that opens with WebContainer chosen reloads now, if it must, and not in the middle of a run. */
export async function resume(): Promise<void> {
  try {
    checkSupport();
    restoreTyped();
    const interrupted = sessionStorage.getItem(RESUME_KEY);
    sessionStorage.removeItem(RESUME_KEY);
    if (interrupted === null) return await isolatePage();
    focusSelect(NOTICES[Number(interrupted)]);
    await boot();
  } catch {
    // The reader is told when they ask for the runtime.
  }
}
