import type { Widget } from '../../workspace/download/download.ts';
import { withImportedFiles } from '../../workspace/imports.ts';
import { newProject } from '../../workspace/playground/project.ts';
import { jsonText } from '../../workspace/project.ts';
import { findOriginal } from '../../workspace/sources.ts';
import { workspaceOf } from '../editor/workspace.ts';
import { shareLink } from './share-link.ts';

/** The playground takes its major versions from this. */
const MANIFEST = jsonText({ type: 'module', dependencies: { express: '^5.0.0', zod: '^4.0.0' } });

/** Shares the program on show, or else the one that was edited, with all that it imports. */
export async function act(frame: HTMLElement): Promise<void> {
  const {
    title,
    entries,
    env = {},
  } = JSON.parse(frame.querySelector<HTMLElement>('[data-project]')!.dataset.project!) as Widget;
  const edits = await workspaceOf(frame).files();
  const shown = frame.querySelector<HTMLSelectElement>('.code-file')?.value;
  const entry = entries.find((one) => one === shown) ?? entries.find((one) => one in edits) ?? entries[0]!;
  const files = await withImportedFiles(
    [entry, ...Object.keys(edits)],
    (path) => edits[path] ?? findOriginal(path),
  );
  // A title may name the variables that the widget sets, with their values.
  const project = newProject(title.replace(/, \w+=.*/, ''), { ...files, 'package.json': MANIFEST }, entry);
  const names = Object.keys(env).map((name) => `${name}=`);
  const link = await shareLink(
    { ...project, env: names.join('\n') },
    frame.querySelector('[data-action="share"]')!,
  );
  frame.querySelector('[data-shared]')?.remove();
  frame.querySelector('.frame-alert')!.append(link);
}
