// A link's fragment that holds a project: `#share=1.` and then JSON, deflated by zlib, in base64url.
import { SHARE_PREFIX } from './keys.ts';
import { isProject, LIMITS, newProject, objectionTo, withoutSecrets, type Project } from './project.ts';

const VERSION = 1;
export const MAX_FRAGMENT_CHARACTERS = 64_000;
/** JSON may take six bytes for one character. */
const MAX_JSON_BYTES = 6 * LIMITS.characters;
const DAMAGED =
  'This link is damaged, or was cut short on its way. Ask for the link again, or for a download.';

const count = (number: number): string => number.toLocaleString('en');

export async function fragmentOf(project: Project): Promise<string> {
  const { name, entry, files, env } = withoutSecrets(project);
  const json = new Blob([JSON.stringify({ name, entry, files, env })]);
  const deflated = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(''));
  const fragment = `${SHARE_PREFIX}${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  if (fragment.length > MAX_FRAGMENT_CHARACTERS)
    throw new Error(
      `These files need a link of ${count(fragment.length)} characters, and the limit is ${count(MAX_FRAGMENT_CHARACTERS)}. Remove some files, or send a download.`,
    );
  return fragment;
}

async function inflate(base64url: string): Promise<unknown> {
  const binary = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, output) =>
      (size += chunk.length) > MAX_JSON_BYTES ? output.error(new RangeError()) : output.enqueue(chunk),
  });
  const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
  return new Response(deflated.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limited)).json();
}

/** A new project, which is not saved. Throws, naming the cause, unless all of the link is good. */
export async function projectIn(fragment: string): Promise<Project> {
  if (fragment.length > MAX_FRAGMENT_CHARACTERS)
    throw new Error(`This link is over the limit of ${count(MAX_FRAGMENT_CHARACTERS)} characters.`);
  // A sentence's full stop or bracket often comes along with a link.
  const [, version, data = ''] = /^(\d{1,9})\.([\w-]*)/.exec(fragment.slice(SHARE_PREFIX.length)) ?? [];
  if (version && Number(version) !== VERSION)
    throw new Error(
      `This link is in version ${version} of the format, and this site reads version ${VERSION}.`,
    );
  const { name, entry, files, env } = ((await inflate(data).catch(() => undefined)) ?? {}) as Project;
  const project = typeof name === 'string' && { ...newProject(name, files, entry ?? ''), env };
  if (!isProject(project)) throw new Error(DAMAGED);
  const objection = objectionTo(files);
  if (objection) throw new Error(objection);
  // A link that was made by other means could otherwise set NODE_OPTIONS, or the like, unseen.
  return withoutSecrets(project);
}
