// The server that is open in the playground. It is held here and copied to storage, so trouble there loses nothing.
import { WHY_NOT_SAVED } from '../../course/records.ts';
import { SAMPLES } from '../../playground/samples.ts';
import { SHARE_PREFIX } from '../../workspace/playground/keys.ts';
import { newId, type Project } from '../../workspace/playground/project.ts';
import { allProjects, removeProject, saveProject } from '../../workspace/playground/store.ts';
import { notice, type Choice } from '../controls/notice.ts';

export type Standing = 'Sample' | 'From a link' | 'Saved' | 'Not saved';

export class Desk {
  project: Project = allProjects()[0] ?? SAMPLES[0]!;
  /** Hears of each change, and of whether another server is now open. */
  onChange: (opened: boolean) => void = () => {};
  readonly #notices: HTMLElement;
  /** What storage would not take, by id. */
  readonly #unsaved = new Map<string, Project>();

  constructor(notices: HTMLElement) {
    this.#notices = notices;
    addEventListener('beforeunload', (event) => this.#unsaved.size > 0 && event.preventDefault());
  }

  get standing(): Standing {
    if (this.#unsaved.has(this.project.id)) return 'Not saved';
    if (SAMPLES.some((sample) => sample === this.project)) return 'Sample';
    return this.project.savedAt ? 'Saved' : 'From a link';
  }

  /** The reader's own servers, and a shared one while it is open. */
  own(): Project[] {
    const open = this.standing === 'Sample' ? [] : [this.project];
    return [
      ...new Map([...allProjects(), ...this.#unsaved.values(), ...open].map((one) => [one.id, one])).values(),
    ];
  }

  say(tone: '' | 'warn' | 'fail', text: string, choices?: Choice[]): void {
    if (this.#notices.firstChild?.firstChild?.textContent !== text) this.show(notice(tone, text, choices));
  }

  show(...notices: HTMLElement[]): void {
    if (this.#notices.contains(document.activeElement))
      this.#notices.parentElement!.querySelector('select')!.focus();
    this.#notices.replaceChildren(...notices);
  }

  /** Opens a server as it is, and saves nothing. */
  open(project: Project): void {
    if (this.standing === 'From a link') this.#leaveLink();
    this.show();
    this.project = project;
    this.onChange(true);
  }

  /** Saves a new server beside the others, and opens it. */
  add(project: Project): void {
    this.show();
    this.#save({ ...project, id: newId(), savedAt: undefined });
    this.onChange(true);
  }

  /** A sample stays as it is: its first change is made to a copy. */
  change(changes: Partial<Project>): void {
    const copy = this.standing === 'Sample' && { id: newId(), name: `My copy of “${this.project.name}”` };
    this.#save({ ...this.project, ...copy, ...changes });
    this.onChange(false);
  }

  remove(): void {
    const removed = this.project;
    const trouble = removed.savedAt && removeProject(removed.id);
    if (trouble) return this.say('fail', `It was not deleted: ${WHY_NOT_SAVED[trouble]}.`);
    this.#unsaved.delete(removed.id);
    this.open(allProjects()[0] ?? SAMPLES[0]!);
    this.say('', `${removed.name} was deleted from this browser.`, [['Undo', () => this.add(removed)]]);
  }

  #leaveLink(): void {
    if (location.hash.startsWith(SHARE_PREFIX)) history.replaceState(null, '', location.pathname);
  }

  #save(project: Project): void {
    const { saved, trouble } = saveProject(project);
    this.project = saved;
    if (trouble) {
      this.#unsaved.set(project.id, project);
      return this.say(
        'warn',
        `This server is not saved: ${WHY_NOT_SAVED[trouble]}. It still runs, but download it before you leave this page.`,
      );
    }
    if (this.#unsaved.delete(project.id) || !project.savedAt) this.show();
    if (saved.id !== project.id)
      this.say('warn', `Another tab changed this server too, so yours is saved as ${saved.name}.`);
    this.#leaveLink();
  }
}
