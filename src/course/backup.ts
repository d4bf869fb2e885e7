// Everything that a learner has stored, as one file. An import is made whole or not at all.
import { draftKey, DRAFTS_PREFIX } from '../workspace/draft-keys.ts';
import { allDrafts, isDraft, readDraft, writeDraft, type Draft } from '../workspace/drafts.ts';
import { PROJECTS_PREFIX } from '../workspace/playground/keys.ts';
import { isProject, newId, withoutSecrets, type Project } from '../workspace/playground/project.ts';
import { allProjects, readProject } from '../workspace/playground/store.ts';
import {
  keysUnder,
  readRecord,
  removeRecord,
  writeRecord,
  type StorageTrouble,
  type Versioned,
} from '../workspace/storage.ts';
import { isName, learnerName, MAX_NAME_CHARACTERS, NAME_KEY, nameRecord } from './learner.ts';
import {
  allAnswers,
  allProgress,
  announceChange,
  ANSWER_PREFIX,
  answerTo,
  isAnswer,
  isProgress,
  PROGRESS_PREFIX,
  progressOf,
  WHY_NOT_SAVED,
  type Answer,
  type Progress,
} from './records.ts';

const FORMAT = 'mcp-transport-lab';
const VERSION = 1;
/** A browser gives a site about 5 MB of storage, so no real export comes near these. */
export const MAX_BYTES = 20 * 1024 * 1024;
export const MAX_RECORDS = 5000;

export interface Backup {
  format: typeof FORMAT;
  version: typeof VERSION;
  /** The name on the summary, if the learner gave one. */
  name?: string;
  progress: Progress[];
  answers: Answer[];
  drafts: Draft[];
  /** The playground's servers, if there are any. An export may be handed to someone, so they are without secrets. */
  projects?: Project[];
}

export function currentBackup(): Backup {
  const projects = allProjects().map(withoutSecrets);
  return {
    format: FORMAT,
    version: VERSION,
    name: learnerName() || undefined,
    progress: allProgress(),
    answers: allAnswers(),
    drafts: allDrafts(),
    ...(projects.length > 0 && { projects }),
  };
}

/** JSON in plain ASCII, so that an editor which saves it again as ANSI cannot damage it. */
export function backupText(backup: Backup): string {
  return JSON.stringify(backup, null, 2).replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** How many stored records this release cannot read, and so cannot export. */
export function countLeftOut({ progress, answers, drafts, projects = [] }: Backup): number {
  const stored = [PROGRESS_PREFIX, ANSWER_PREFIX, DRAFTS_PREFIX, PROJECTS_PREFIX].flatMap(keysUnder).length;
  return stored - progress.length - answers.length - drafts.length - projects.length;
}

/** A draft's path becomes a file's in a download, so it must stay inside the project. */
function isSafeDraft(value: unknown): value is Draft {
  return isDraft(value) && !value.path.split(/[\\/]/).some((part) => ['', '..'].includes(part));
}

function listOf<Item>(name: string, list: unknown, isItem: (value: unknown) => value is Item): Item[] {
  if (!Array.isArray(list)) throw new Error(`The file has no list of ${name}.`);
  if (list.length > MAX_RECORDS) throw new Error(`The file's ${name} list has over ${MAX_RECORDS} entries.`);
  const bad = list.findIndex((item) => !isItem(item));
  if (bad >= 0)
    throw new Error(`Entry ${bad + 1} of the file's ${name} list is damaged, or of another version.`);
  return list as Item[];
}

function parse(bytes: ArrayBuffer): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Error(
      error instanceof SyntaxError
        ? 'The file is not complete JSON in UTF-8. Choose the file as Export saved it.'
        : 'The file is not in UTF-8. An editor may have saved it again as ANSI or UTF-16. Choose the file as Export saved it, or save this one as UTF-8.',
      { cause: error },
    );
  }
}

/** Throws, naming the cause, unless every record in the file is good. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MAX_BYTES) throw new Error(`The file is over ${MAX_BYTES / 1024 / 1024} MB.`);
  const parsed = parse(await file.arrayBuffer());
  const { format, version, name, progress, answers, drafts, projects } = (parsed ?? {}) as Record<
    string,
    unknown
  >;
  if (format !== FORMAT) throw new Error('The file is not an export from this course.');
  if (version !== VERSION) {
    const which = typeof version === 'number' ? `version ${version}` : 'an unknown version';
    throw new Error(`The file is in ${which} of the format, and this site reads version ${VERSION}.`);
  }
  if (name !== undefined && !isName(name))
    throw new Error(`The name in the file is not text of at most ${MAX_NAME_CHARACTERS} characters.`);
  return {
    format,
    version,
    name,
    progress: listOf('progress', progress, isProgress),
    answers: listOf('answers', answers, isAnswer),
    drafts: listOf('drafts', drafts, isSafeDraft),
    ...(projects !== undefined && { projects: listOf('projects', projects, isProject) }),
  };
}

/** The file's drafts that would replace different work in this browser. */
export function clashingDrafts({ drafts }: Backup): Draft[] {
  return drafts.filter(({ scope, path, source }) => (readDraft(scope, path)?.source ?? source) !== source);
}

function codeOf(project: Project): string {
  return JSON.stringify([project.entry, withoutSecrets(project).files]);
}

/** Adds the file's records to this browser's. If one cannot be stored, puts everything back and throws. */
export function importBackup(backup: Backup, keep: 'mine' | 'theirs'): void {
  const { name, progress, answers, drafts, projects = [] } = backup;
  const undo: (() => unknown)[] = [];
  function put<Stored extends Versioned>(
    key: string,
    record: Stored,
    write = (stored: Stored): StorageTrouble | undefined => writeRecord(key, stored),
  ): void {
    const earlier = readRecord(key) as Stored | undefined;
    const trouble = write(record);
    if (trouble) {
      for (const step of undo.reverse()) step();
      throw new Error(`Part of the file could not be saved: ${WHY_NOT_SAVED[trouble]}.`);
    }
    undo.push(() => (earlier ? writeRecord(key, earlier) : removeRecord(key, record.version)));
  }

  if (name && !learnerName()) put(NAME_KEY, nameRecord(name));
  for (const record of progress) if (!progressOf(record.step)) put(PROGRESS_PREFIX + record.step, record);
  for (const record of answers) if (!answerTo(record.question)) put(ANSWER_PREFIX + record.question, record);
  for (const draft of drafts) {
    if (keep === 'theirs' || !readDraft(draft.scope, draft.path))
      put(draftKey(draft.scope, draft.path), draft, writeDraft);
  }
  const here = new Set(allProjects().map(codeOf));
  for (const project of projects.filter((one) => !here.has(codeOf(one)))) {
    const copy = readProject(project.id) && { id: newId(), name: `${project.name} (imported)` };
    const record = { ...withoutSecrets(project), ...copy };
    put(PROJECTS_PREFIX + record.id, record);
  }
  announceChange();
}
