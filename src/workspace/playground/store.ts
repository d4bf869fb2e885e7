// One record for each of the reader's servers, so that opening another never replaces one.
import { keysUnder, readRecord, removeRecord, writeRecord, type StorageTrouble } from '../storage.ts';
import { PROJECTS_PREFIX } from './keys.ts';
import { isProject, newId, PROJECT_VERSION, type Project } from './project.ts';

export function readProject(id: string): Project | undefined {
  const record = readRecord(PROJECTS_PREFIX + id);
  return isProject(record) ? record : undefined;
}

/** The one that was saved last is first. */
export function allProjects(): Project[] {
  const projects = keysUnder(PROJECTS_PREFIX).map(readRecord).filter(isProject);
  return projects.sort((a, b) => (b.savedAt ?? '').localeCompare(a.savedAt ?? ''));
}

/** Saves a copy, if another tab has saved the project since this one did. Neither tab's work is lost. */
export function saveProject(project: Project): { saved: Project; trouble?: StorageTrouble } {
  const stored = readProject(project.id);
  const isBehind = stored && stored.savedAt !== project.savedAt;
  const saved = {
    ...project,
    ...(isBehind && { id: newId(), name: `${project.name} (copy)` }),
    savedAt: new Date().toISOString(),
  };
  const trouble = writeRecord(PROJECTS_PREFIX + saved.id, saved);
  return trouble ? { saved: project, trouble } : { saved };
}

export function removeProject(id: string): StorageTrouble | undefined {
  return removeRecord(PROJECTS_PREFIX + id, PROJECT_VERSION);
}
