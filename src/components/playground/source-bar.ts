// Where a server comes from, and where it goes: samples, saved servers, a paste, files, a link, a download.
import { messageOf } from '../../engine/wait.ts';
import { SAMPLES } from '../../playground/samples.ts';
import type { Chosen } from '../../workspace/playground/dropped.ts';
import { projectFrom } from '../../workspace/playground/folder.ts';
import { SHARE_PREFIX } from '../../workspace/playground/keys.ts';
import { newProject } from '../../workspace/playground/project.ts';
import { projectIn } from '../../workspace/playground/share.ts';
import { onAction } from '../controls/actions.ts';
import { saveFile } from '../download/save-file.ts';
import { shareLink } from '../download/share-link.ts';
import type { Desk } from './desk.ts';
import { lastDrop } from './drop.ts';

export const PASTED = 'Pasted server';

function group(label: string, projects: { id: string; name: string }[]): HTMLElement[] {
  const element = Object.assign(document.createElement('optgroup'), { label });
  element.append(...projects.map(({ id, name }) => new Option(name, id)));
  return projects.length > 0 ? [element] : [];
}

/** Returns the function that draws the bar. */
export function sourceBar(element: HTMLElement, desk: Desk): () => void {
  const select = element.querySelector<HTMLSelectElement>('[name="server"]')!;
  const attempt = (work: () => Promise<void>): void =>
    void work().catch((error: unknown) => desk.say('fail', messageOf(error)));
  const on = (action: string, work: (control: HTMLElement) => Promise<void>): void =>
    onAction(element, action, (control) => attempt(() => work(control)));
  let drawn = '';
  /** The reader may have chosen a sample before this script came. */
  let chosenEarly = select.selectedIndex > 0 ? select.value : undefined;

  async function openFiles(chosen: Chosen[]): Promise<void> {
    const { project, note } = await projectFrom(chosen);
    desk.add(project);
    if (note && desk.standing === 'Saved') desk.say('', note);
  }

  async function openLink(): Promise<void> {
    const { hash } = location;
    if (!hash.startsWith(SHARE_PREFIX)) return;
    desk.open(await projectIn(hash));
    // Leaving another link's server has just cleared the address.
    history.replaceState(null, '', hash);
    desk.say(
      '',
      'This server came in a link. Nothing has run, and your own work is as it was. Read the code before you give it a key.',
      [['Save a copy', () => desk.change({})]],
    );
  }

  onAction(element, 'server', () => {
    const id = chosenEarly ?? select.value;
    chosenEarly = undefined;
    desk.open([...desk.own(), ...SAMPLES].find((one) => one.id === id) ?? desk.project);
  });
  onAction(element, 'paste', () => desk.add(newProject(PASTED, { 'server.ts': '' })));
  onAction(element, 'delete', () => desk.remove());
  on('files', async (control) => {
    const input = control as HTMLInputElement;
    const chosen = Array.from(input.files!, (file): Chosen => [file.webkitRelativePath || file.name, file]);
    // So that choosing the same files again is a change.
    input.value = '';
    if (chosen.length > 0) await openFiles(chosen);
  });
  on('drop', async () => openFiles(await lastDrop()));
  on('share', async (button) => desk.show(await shareLink(desk.project, button)));
  on('download', async () => {
    const { name, files, env } = desk.project;
    const { zipProject } = await import('../../workspace/download/zip.ts');
    const folder =
      name
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-|-$/g, '')
        .toLowerCase() || 'server';
    const dotenv = env.trim() && { '.env': [files['.env'], env].filter(Boolean).join('\n') };
    saveFile(
      `${folder}.zip`,
      new Blob([zipProject({ ...files, ...dotenv }, folder)], { type: 'application/zip' }),
    );
  });

  addEventListener('hashchange', () => attempt(openLink));
  addEventListener('storage', () => ((drawn = ''), draw()));
  attempt(openLink);

  function draw(): void {
    const { project, standing } = desk;
    // Not at every key: the list reads every saved server.
    if (drawn === (drawn = [project.id, project.name, standing].join())) return;
    select.replaceChildren(...group('Your servers', desk.own()), ...group('Samples', SAMPLES));
    select.value = project.id;
    const button = element.querySelector<HTMLElement>('[data-action="delete"]')!;
    const isOwn = standing === 'Saved' || standing === 'Not saved';
    if (!isOwn && button.matches(':focus')) select.focus();
    button.hidden = !isOwn;
  }
  return draw;
}
