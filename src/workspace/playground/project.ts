// A reader's own server, as the playground holds it.
import type { Files } from '../imports.ts';

export const PROJECT_VERSION = 1;
export const LIMITS = { files: 1000, fileCharacters: 1_000_000, characters: 4_000_000, nameCharacters: 200 };

/** What the reader types beside the code. Any of it may hold a secret. */
export interface Settings {
  /** As in a `.env` file. */
  env: string;
  /** `Name: value`, one on each line. */
  headers: string;
  /** As on a command line. */
  args: string;
  /** The endpoint's path. It is found by trying, if this is empty. */
  path: string;
}

export const SETTINGS = ['env', 'headers', 'args', 'path'] as const;

export interface Project extends Settings {
  version: typeof PROJECT_VERSION;
  id: string;
  name: string;
  /** The file that starts the server. */
  entry: string;
  /** Text, by path from the project's folder. */
  files: Files;
  /** ISO 8601. Missing until it is saved. */
  savedAt?: string;
}

export const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const SECRET_FILE = /(^|\/)(\.env[^/]*|\.npmrc|\.dev\.vars|[^/]*\.(env|key|pem))$/i;
/** Each is a sign of the file that starts a server, and outweighs all after it. */
const ENTRY_SIGNS = [
  /\b(listen|serve)\(/,
  /ServerTransport|createMcpHandler|serveStdio/,
  /SSEServerTransport/,
];

/** A path becomes a file's in a download and in a container, so it must stay inside the project. */
export function isSafePath(path: string): boolean {
  const isBad = (part: string): boolean => ['', '.', '..', '__proto__'].includes(part);
  return path.length <= 300 && !/[\\:\p{Cc}]/u.test(path) && !path.split('/').some(isBad);
}

/** Why these cannot be a project's files, if they cannot. */
export function objectionTo(files: Files): string | undefined {
  const entries = Object.entries(files);
  const count = (limit: number): string => limit.toLocaleString('en');
  if (entries.length > LIMITS.files) return `A server may have ${count(LIMITS.files)} files here.`;
  for (const [path, text] of entries) {
    if (!isSafePath(path) || typeof text !== 'string')
      return `${JSON.stringify(path.slice(0, 80))} cannot be a file’s path. Use one such as src/tools.ts.`;
    if (text.length > LIMITS.fileCharacters)
      return `${path} is over the limit of ${count(LIMITS.fileCharacters)} characters for one file.`;
  }
  if (entries.reduce((sum, [, text]) => sum + text.length, 0) > LIMITS.characters)
    return `A server may have ${count(LIMITS.characters)} characters here, in all its files.`;
  return undefined;
}

export function isProject(value: unknown): value is Project {
  const project = (value ?? {}) as Project;
  const { version, id, name, entry, files, savedAt = '' } = project;
  return (
    version === PROJECT_VERSION &&
    [id, name, entry, savedAt, ...SETTINGS.map((key) => project[key])].every(
      (text) => typeof text === 'string',
    ) &&
    files?.constructor === Object &&
    Object.hasOwn(files, entry) &&
    Object.entries(files).every(([path, text]) => isSafePath(path) && typeof text === 'string')
  );
}

export function likeliestEntry(files: Files): string {
  const scripts = Object.keys(files).filter((path) => SCRIPT.test(path));
  const signsIn = (path: string): boolean[] => [
    !/(^|[/.])(tests?|spec|examples?|client|frontend|scripts)[/.]/i.test(path),
    ...ENTRY_SIGNS.map((sign) => sign.test(files[path]!)),
    /(^|\/)(index|main|server|app)\.\w+$/.test(path),
    path.endsWith('ts'),
  ];
  const score = (path: string): number => signsIn(path).reduce((sum, shown) => sum * 2 + Number(shown), 0);
  const best = scripts.map((path) => [path, score(path)] as const).sort(([, a], [, b]) => b - a)[0]![0];
  // A file that only exports a way to start the server is started by another.
  const stem = best.replace(/^.*\/|\.\w+$/g, '').replace(/\W/g, '.');
  const importsIt = new RegExp(String.raw`(from|require\(|import\(?)\s*['"]\.[^'"]*/${stem}(\.\w+)?['"]`);
  const isMain = (path: string): boolean => path !== best && /^(\w+\/)?(index|main|cli)\.\w+$/.test(path);
  const startsItself = /^(await |const \w+ = )?(\w+\.)?(listen|serve|main|start\w*|run\w*)\(/m.test(
    files[best]!,
  );
  return (!startsItself && scripts.find((path) => isMain(path) && importsIt.test(files[path]!))) || best;
}

export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

export function newProject(name: string, files: Files, entry = likeliestEntry(files)): Project {
  const settings = { env: '', headers: '', args: '', path: '' };
  return {
    version: PROJECT_VERSION,
    id: newId(),
    name: name.slice(0, LIMITS.nameCharacters),
    entry,
    files,
    ...settings,
  };
}

/** What may leave the browser in a link or an export: of the settings, only the names of the variables. */
export function withoutSecrets(project: Project): Project {
  // A line inside a quoted value is no name, whatever it looks like. Nor is base64 with its padding.
  const unquoted = project.env.replace(/=\s*("[^"]*"|'[^']*'|`[^`]*`)/g, '=');
  const names = unquoted.match(/(?<=^\s*(export )?)[A-Z][A-Z\d_]*(?=\s*=)/gm) ?? [];
  return {
    ...project,
    files: Object.fromEntries(
      Object.entries(project.files).filter(([path]) => path === project.entry || !SECRET_FILE.test(path)),
    ),
    env: names.map((name) => `${name}=\n`).join(''),
    headers: '',
    args: '',
    path: '',
  };
}
