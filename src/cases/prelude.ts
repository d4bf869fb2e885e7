import type { Program } from '../engine/runtime.ts';

export const folderOf = (entry: string): string => entry.slice(0, entry.lastIndexOf('/') + 1);

/** The same program, with the module `source` evaluated ahead of it. `name` is that module's file name. */
export function withPrelude(program: Program, name: string, source: string): Program {
  const folder = folderOf(program.entry);
  const entry = `${folder}with-${name}`;
  const files = {
    [folder + name]: source,
    [entry]: `import './${name}';\nimport './${program.entry.slice(folder.length)}';`,
  };
  return { ...program, entry, files };
}
