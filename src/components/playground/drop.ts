import { droppedFiles, type Chosen } from '../../workspace/playground/dropped.ts';

let dropped: Promise<Chosen[]> = Promise.resolve([]);

export const lastDrop = (): Promise<Chosen[]> => dropped;

/** Files that are dropped anywhere on the page become the frame's `drop` action. */
export function acceptDrops(frame: HTMLElement): void {
  function handle(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // The browser would leave the page to show the file, and the editor would insert its text.
    event.preventDefault();
    event.stopPropagation();
    frame.toggleAttribute('data-dropping', event.type === 'dragover');
    if (event.type !== 'drop') return;
    dropped = droppedFiles(event.dataTransfer);
    frame.querySelector<HTMLElement>('[data-action="drop"]')!.click();
  }
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, handle, true);
}
