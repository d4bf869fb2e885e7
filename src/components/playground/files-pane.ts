// The open server's files in the editor, and its settings.
import type { Files } from '../../workspace/imports.ts';
import { objectionTo, SCRIPT, SETTINGS, type Settings } from '../../workspace/playground/project.ts';
import { onAction } from '../controls/actions.ts';
import { Editor } from '../editor/editor.ts';
import type { Desk } from './desk.ts';
import { PASTED } from './source-bar.ts';

const TYPESCRIPT =
  /^\s*(export )?(interface|type|enum) \w|^import type\b|[\w)?]: (string|number|boolean|any|unknown|void|[A-Z][\w.]*)(\[\])?(<| [|={]|[;)])|\bas (const|any|string|[A-Z])|\w<[\w ,.]+>\(|\w!\W/m;
const SERVER_NAME = /Server\(\s*\{\s*name:\s*['"`]([^'"`\n]{1,60})/;

export interface FilesPane {
  draw(opened: boolean): void;
  goTo(path: string, line: number): void;
  typedSettings(): Partial<Settings>;
}

function list(select: HTMLSelectElement, paths: string[], chosen: string): void {
  if (Array.from(select.options, ({ value }) => value).join() !== paths.join())
    select.replaceChildren(...paths.map((path) => new Option(path, path)));
  select.value = chosen;
}

export function filesPane(element: HTMLElement, desk: Desk, onRun: () => void): FilesPane {
  const field = <Field = HTMLInputElement>(name: string): Field =>
    element.querySelector(`[name="${name}"]`) as Field;
  const place = element.querySelector<HTMLElement>('.code-editor')!;
  const tools = element.querySelector<HTMLElement>('.playground-file-tools')!;
  let path = desk.project.entry;
  let editor: Editor | undefined;

  function show(next: string): void {
    path = next;
    list(field('file'), Object.keys(desk.project.files), path);
    field('file-path').value = path;
    editor!.show(path, desk.project.files[path]!.replace(/\r\n?/g, '\n'));
  }

  function edit(edited: string, typed: string): void {
    const { files, name } = desk.project;
    const text = files[edited]!.includes('\r\n') ? typed.replaceAll('\n', '\r\n') : typed;
    const isFirstPaste =
      name === PASTED && files[edited] === '' && Object.keys(files).length === 1 && text.includes('\n');
    if (!isFirstPaste) return desk.change({ files: { ...files, [edited]: text } });
    // Migrate writes types into a file that is named as TypeScript.
    const entry = TYPESCRIPT.test(text) ? 'server.ts' : 'server.js';
    desk.change({ files: { [entry]: text }, entry, name: SERVER_NAME.exec(text)?.[1] ?? entry });
    // Not while the editor is in the middle of its update.
    queueMicrotask(() => show(entry));
  }

  function changeFiles(files: Files, entry: string, shown: string): boolean {
    const objection = objectionTo(files);
    if (objection) desk.say('fail', objection);
    else {
      desk.show();
      desk.change({ files, entry });
      show(shown);
    }
    return !objection;
  }

  function withNewPath(use: (typed: string) => void): void {
    const typed = field('file-path')
      .value.trim()
      .replaceAll('\\', '/')
      .replace(/^\.?\//, '');
    if (Object.hasOwn(desk.project.files, typed))
      desk.say('fail', `There is a file ${typed} already. Type another path.`);
    else use(typed);
  }

  onAction(element, 'file', () => show(field('file').value));
  onAction(element, 'file-tools', (button) => {
    button.ariaExpanded = String(!(tools.hidden = !tools.hidden));
    if (!tools.hidden) field('file-path').select();
  });
  onAction(element, 'add-file', () =>
    withNewPath(
      (added) =>
        changeFiles({ ...desk.project.files, [added]: '' }, desk.project.entry, added) && editor!.focus(),
    ),
  );
  onAction(element, 'rename-file', () =>
    withNewPath((renamed) => {
      const {
        files: { [path]: text, ...others },
        entry,
      } = desk.project;
      changeFiles({ ...others, [renamed]: text! }, entry === path ? renamed : entry, renamed);
    }),
  );
  onAction(element, 'remove-file', () => {
    const removed = path;
    const {
      files: { [removed]: text, ...others },
      entry,
    } = desk.project;
    if (removed === entry)
      return desk.say('fail', `${entry} starts the server. Choose another entry file under Options first.`);
    changeFiles(others, entry, entry);
    const undo = (): unknown =>
      changeFiles({ [removed]: text!, ...desk.project.files }, desk.project.entry, removed);
    desk.say('', `${removed} was removed.`, [['Undo', undo]]);
  });
  for (const name of [...SETTINGS, 'entry'])
    field(name).addEventListener('input', () => desk.change({ [name]: field(name).value }));

  return {
    typedSettings: () => Object.fromEntries(SETTINGS.map((name) => [name, field(name).value])),
    goTo(file, line) {
      if (!Object.hasOwn(desk.project.files, file)) return;
      show(file);
      editor!.goToLine(line, 'center');
      editor!.focus();
    },
    draw(opened) {
      const { project, standing } = desk;
      const badge = element.querySelector('.playground-saved')!;
      badge.textContent = standing;
      badge.className = `lab-badge playground-saved ${standing === 'Not saved' ? 'warn' : 'run-recorded'}`;
      const scripts = Object.keys(project.files).filter((one) => SCRIPT.test(one) || one === project.entry);
      list(field('entry'), scripts, project.entry);
      place.toggleAttribute('data-empty', project.files[opened ? project.entry : path] === '');
      if (!opened) return;
      for (const name of SETTINGS) field(name).value = project[name];
      // A new editor, so that Undo cannot bring in another server's text.
      const hadFocus = place.contains(document.activeElement);
      editor?.destroy();
      place.replaceChildren();
      editor = new Editor(place, { onChange: edit, onPaste: (_path, text) => text, onRun });
      show(project.entry);
      if (hadFocus || project.files[path] === '') editor.focus();
    },
  };
}
