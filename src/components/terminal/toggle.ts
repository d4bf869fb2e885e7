// A page has one project and one terminal. They move to whichever widget opens them.
import { within } from '../../engine/wait.ts';
import { boot } from '../../runtime/webcontainer/boot.ts';
import { ASSETS } from '../../runtime/webcontainer/constants.ts';
import { fetchFiles } from '../../runtime/webcontainer/fetch-files.ts';
import { BootError } from '../../runtime/webcontainer/status.ts';
import { editsOf } from './edits.ts';
import { ProjectSync } from './project-sync.ts';
import { Shell } from './shell.ts';

const OPEN_LIMIT_MS = 30_000;

let shared: { project: ProjectSync; shell: Shell } | undefined;
let openIn: HTMLElement | undefined;

function paneOf(frame: HTMLElement): HTMLElement {
  return frame.querySelector('.terminal-pane')!;
}

function moveTo(frame: HTMLElement | undefined): void {
  for (const changed of [openIn, frame]) {
    if (!changed) continue;
    paneOf(changed).hidden = changed !== frame;
    changed.querySelector('[data-action="terminal"]')!.ariaExpanded = String(changed === frame);
  }
  openIn = frame;
}

async function open(frame: HTMLElement): Promise<void> {
  const [{ container }, published] = await Promise.all([boot(), fetchFiles(ASSETS.terminalProject)]);
  if (openIn !== frame) return;
  const { project, shell } = (shared ??= {
    project: new ProjectSync(container, published),
    shell: new Shell(container),
  });
  await within(OPEN_LIMIT_MS, 'the project to mount', project.follow(editsOf(frame), frame.dataset.entry));
  if (openIn === frame) await within(OPEN_LIMIT_MS, 'the shell to start', shell.showIn(paneOf(frame)));
}

/** Opens the terminal in this frame, or hides it. What runs in it goes on either way. */
export async function act(frame: HTMLElement): Promise<void> {
  if (openIn === frame) return moveTo(undefined);
  moveTo(frame);
  try {
    await open(frame);
  } catch (error) {
    if (openIn === frame) moveTo(undefined);
    // The runtime's own notice explains a failed boot.
    if (!(error instanceof BootError)) throw error;
  }
}
