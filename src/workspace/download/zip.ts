import { strToU8, zipSync } from 'fflate';
import type { Files } from '../imports.ts';
import { PROJECT_FOLDER } from '../project.ts';

export function zipProject(files: Files, folder = PROJECT_FOLDER): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, text]) => [`${folder}/${path}`, strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}
