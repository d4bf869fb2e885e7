import { saveFile } from '../../download/save-file.ts';
import { notice } from '../../controls/notice.ts';
import {
  backupText,
  clashingDrafts,
  countLeftOut,
  currentBackup,
  importBackup,
  readBackup,
  type Backup,
} from '../../../course/backup.ts';
import { finishesStep } from '../../../course/records.ts';

const NAMED_CLASHES = 3;

const panel = document.querySelector('.course-backup')!;
const picker = panel.querySelector('input')!;
const importButton = panel.querySelector<HTMLElement>('[name="import"]')!;

function show(status: string, ...notices: HTMLElement[]): void {
  const place = panel.querySelector('.course-notice')!;
  if (place.contains(document.activeElement)) importButton.focus();
  panel.querySelector('[role="status"]')!.textContent = status;
  place.replaceChildren(...notices);
}

function counted({ length }: unknown[], noun: string): string {
  return `${length} ${noun}${length === 1 ? '' : 's'}`;
}

function contentsOf({ progress, answers, drafts, projects }: Backup): string {
  const servers = projects ? `, and ${counted(projects, 'server')} from the playground` : '';
  return `${counted(progress.filter(finishesStep), 'finished step')}, ${counted(answers, 'answer')} and ${counted(drafts, 'draft')}${servers}`;
}

function refuse(error: unknown): void {
  show('', notice('fail', `${(error as Error).message} Nothing was changed.`));
}

function finishImport(backup: Backup, keep: 'mine' | 'theirs'): void {
  try {
    importBackup(backup, keep);
    show(`Imported. This browser now has ${contentsOf(currentBackup())}.`);
  } catch (error) {
    refuse(error);
  }
}

function beginImport(backup: Backup): void {
  const clashes = clashingDrafts(backup);
  if (clashes.length === 0) return finishImport(backup, 'mine');
  const names = clashes.slice(0, NAMED_CLASHES).map(({ path }) => path.replace(/^examples\/(cases\/)?/, ''));
  const list = names.join(', ') + (clashes.length > NAMED_CLASHES ? ' and more' : '');
  show(
    '',
    notice(
      'warn',
      `The file and this browser differ in ${counted(clashes, 'draft')}: ${list}. Which should be kept?`,
      [
        ['Keep this browser’s', () => finishImport(backup, 'mine')],
        ['Use the file’s', () => finishImport(backup, 'theirs')],
        ['Cancel', () => show('Nothing was changed.')],
      ],
    ),
  );
}

panel.querySelector('[name="export"]')!.addEventListener('click', () => {
  const backup = currentBackup();
  const file = new Blob([backupText(backup)], { type: 'application/json' });
  saveFile(`mcp-course-${new Date().toISOString().slice(0, 10)}.json`, file);
  const leftOut = countLeftOut(backup);
  const warning = `The file leaves out ${leftOut} of this browser’s records, which this version of the site cannot read.`;
  const secrets = backup.projects
    ? ' The file leaves out each server’s .env files and Options, which may hold keys.'
    : '';
  show(`Exported ${contentsOf(backup)}.${secrets}`, ...(leftOut > 0 ? [notice('warn', warning)] : []));
});

importButton.addEventListener('click', () => picker.click());
picker.addEventListener('change', () => {
  const file = picker.files?.[0];
  if (file) readBackup(file).then(beginImport, refuse);
  // So that choosing the same file again is a change.
  picker.value = '';
});
