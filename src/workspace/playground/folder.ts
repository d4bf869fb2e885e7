// Files that the reader chose or dropped, as a project.
import type { Files } from '../imports.ts';
import { NOT_SOURCE, type Chosen } from './dropped.ts';
import { LIMITS, newProject, objectionTo, SCRIPT, type Project } from './project.ts';

const NOT_NEEDED = /(^|\/)(package-lock\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|\.DS_Store)$|\.map$/;
const COMPILED = /(^|\/)(dist|build)\//;
const NAMED_FILES = 5;

async function textOf(file: File): Promise<string | undefined> {
  if (file.size > LIMITS.fileCharacters) return undefined;
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** `note` names the files that were left out. Throws, naming the cause, if there is no server to open. */
export async function projectFrom(chosen: Chosen[]): Promise<{ project: Project; note?: string }> {
  const folder = /^[^/]+\//.exec(chosen[0]?.[0] ?? '')?.[0] ?? '';
  const prefix = chosen.every(([path]) => path.startsWith(folder)) ? folder : '';
  const inside = chosen
    .map(([path, file]): Chosen => [path.slice(prefix.length), file])
    .filter(([path]) => !NOT_SOURCE.test(path) && !NOT_NEEDED.test(path));
  const hasTypeScript = inside.some(
    ([path]) => SCRIPT.test(path) && path.endsWith('ts') && !COMPILED.test(path),
  );
  const wanted = inside.filter(([path]) => !hasTypeScript || !COMPILED.test(path));
  if (wanted.length > LIMITS.files)
    throw new Error(
      `A server may have ${LIMITS.files.toLocaleString('en')} files here. Open only the server’s own folder.`,
    );

  const files: Files = {};
  const leftOut: string[] = [];
  const texts = await Promise.all(wanted.map(async ([path, file]) => [path, await textOf(file)] as const));
  for (const [path, text] of texts.sort(([a], [b]) => a.localeCompare(b))) {
    if (text === undefined) leftOut.push(path);
    else files[path] = text;
  }
  leftOut.sort((a, b) => Number(SCRIPT.test(b)) - Number(SCRIPT.test(a)));
  const more = leftOut.length > NAMED_FILES ? ` and ${leftOut.length - NAMED_FILES} more` : '';
  const note =
    leftOut.length > 0
      ? `Left out, as over 1 MB or not UTF-8 text: ${leftOut.slice(0, NAMED_FILES).join(', ')}${more}.`
      : undefined;
  if (!Object.keys(files).some((path) => SCRIPT.test(path)))
    throw new Error(
      `The playground runs TypeScript and JavaScript, and found no such file. ${note ?? ''}`.trim(),
    );
  const objection = objectionTo(files);
  if (objection) throw new Error(objection);
  const project = newProject(prefix.slice(0, -1), files);
  return { project: { ...project, name: project.name || project.entry }, note };
}
