import { languageOf, toolFilesOf } from '../../engine/language.ts';
import { copiedFiles, copyOf } from '../../workspace/copies.ts';
import { fileName, packagesImportedBy, withImportedFiles, type Files } from '../../workspace/imports.ts';
import { findOriginal, originalOf } from '../../workspace/sources.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { copyText } from '../controls/clipboard.ts';
import { notice, type Choice } from '../controls/notice.ts';

/** The packages that bring no types of their own. */
const UNTYPED = ['express', 'cors'];
const LIST = new Intl.ListFormat('en-GB');

async function withToolFiles(main: string): Promise<Files> {
  const paths = [main, ...toolFilesOf(await originalOf(main))];
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await originalOf(path)])));
}

/** Copies a whole program with the reader's edits, and offers in `place` each file that it needs. */
export async function copy(button: HTMLElement, place: HTMLElement): Promise<void> {
  const main = button.parentElement!.querySelector('select')?.value || button.dataset.copyFile!;
  const language = languageOf(main);
  const workspace = Workspace.of(button.closest<HTMLElement>('[data-drafts]')?.dataset.drafts);

  async function copyFile(path: string): Promise<void> {
    const overlay = await workspace.files();
    const files = language
      ? await withToolFiles(main)
      : await withImportedFiles([main], (file) => overlay[file] ?? findOriginal(file));
    if (files[path] === undefined) throw new Error(`This guide has no file ${path}.`);
    const paths = Object.keys(files);
    for (const file of paths) copiedFiles.add(file);

    const copied = copyText(language ? files[path] : copyOf(files[path]), button);
    const siblings = paths.filter((file) => file !== main);
    const packages = language ? [] : packagesImportedBy(files);
    const needs = [
      siblings.length > 0 &&
        `${LIST.format(siblings.map(fileName))} in ${language === 'go' ? 'a folder named tools, imported by your module’s name' : 'the same folder'}`,
      !language && '"type": "module" in package.json',
    ].filter((need) => need !== false);
    const needed =
      needs.length > 0 ? ` ${path === main ? 'It' : fileName(main)} needs ${needs.join(', and ')}.` : '';
    const text = copied
      ? `Copied all of ${fileName(path)}${path in workspace.edits() ? ', with your edits' : ''}.${needed}`
      : `The browser would not copy ${fileName(path)}. Press its button again.`;
    const choices = (copied && path === main ? siblings : paths).map((file): Choice => [
      `Copy ${fileName(file)}`,
      () => void copyFile(file).catch((error: Error) => place.replaceChildren(notice('fail', error.message))),
    ]);
    const close = (): void => {
      button.focus();
      place.replaceChildren();
    };
    const message = notice(copied ? '' : 'warn', text, [...choices, ['Close', close]]);
    if (siblings.map(fileName).includes(fileName(main)))
      message
        .querySelector('p')!
        .append(` Two files are called ${fileName(main)}, so save the program itself under another name.`);
    if (copied && packages.length > 0) {
      const types = ['node', ...packages.filter((name) => UNTYPED.includes(name))].map(
        (name) => `@types/${name}`,
      );
      const command = Object.assign(document.createElement('code'), {
        textContent: `npm install ${[...packages, ...types].join(' ')}`,
      });
      message.querySelector('p')!.append(' Its packages: ', command);
    }
    const hadFocus = place.contains(document.activeElement);
    place.replaceChildren(message);
    if (hadFocus) message.querySelectorAll('button')[paths.indexOf(path) + 1]?.focus();
  }

  await copyFile(main);
}
