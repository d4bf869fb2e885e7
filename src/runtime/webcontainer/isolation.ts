// Cross-origin isolation on a host that cannot send headers: a service worker adds them, after one reload.
import { sleep, within } from '../../engine/wait.ts';
import { sitePath } from '../../site-path.ts';
import { ASSETS } from './constants.ts';
import { BootError, CAUSES } from './status.ts';

const STEP_LIMIT_MS = 7000;
const WORKER_PATH = sitePath(ASSETS.isolationWorker);
/** In `sessionStorage`, from the reload that isolates the page until it has worked. It prevents a loop. */
const RELOADED_KEY = 'mcp-lab:reloaded-for-isolation';

let released = new AbortController();
let reloading = false;

async function activate(): Promise<void> {
  const registration = await navigator.serviceWorker.register(WORKER_PATH);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== 'activated')
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
}

/** Resolves if the page is isolated. If it is not, this reloads it, or rejects when that cannot help. */
export async function isolatePage(): Promise<void> {
  if (crossOriginIsolated) return sessionStorage.removeItem(RELOADED_KEY);
  if (sessionStorage.getItem(RELOADED_KEY)) throw new BootError(CAUSES.isolation);
  try {
    await within(STEP_LIMIT_MS, 'the service worker', activate(), released.signal);
    sessionStorage.setItem(RELOADED_KEY, 'true');
  } catch (cause) {
    throw new BootError(CAUSES.isolation, { cause });
  }
  reloading = true;
  location.reload();
  await sleep(STEP_LIMIT_MS);
  // The page is still here, so the reader refused to leave it.
  reloading = false;
  sessionStorage.removeItem(RELOADED_KEY);
  throw new BootError(CAUSES.reload);
}

/** Whether the page is being left for the reload that isolates it. */
export function isReloadingToIsolate(): boolean {
  return reloading;
}

/** Removes the service worker, and calls off a reload that has not begun. */
export async function releaseIsolation(): Promise<void> {
  released.abort();
  released = new AbortController();
  sessionStorage.removeItem(RELOADED_KEY);
  const registration = await navigator.serviceWorker.getRegistration(WORKER_PATH);
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (worker?.scriptURL === location.origin + WORKER_PATH) await registration?.unregister();
}
