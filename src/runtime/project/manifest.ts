import type { CompiledModule } from '../prebuilt/manifest.ts';

/** What the build published for the playground. The files are beside those of the other manifest. */
export interface ProjectManifest {
  sdkVersion: string;
  /** Scripts for a Web Worker. */
  threads: Record<'link' | 'migrate', string>;
  /** By runtime, the library that runs a project there. */
  hosts: Record<'worker' | 'webcontainer', string>;
  /** `imports` names entries of other libraries. */
  libraries: { file: string; entries: string[]; imports: string[] }[];
}

/** What an import leads to. `other` is one of Node's modules, or a package that no library has. */
export type Link = { file: string } | { library: string } | { other: string };

export interface LinkedModule extends CompiledModule {
  isEsModule: boolean;
  /** By specifier. An import of a file that is not there has none. */
  links: Record<string, Link>;
}

/** A reader's project, compiled, with its imports resolved. */
export interface Linked {
  entry: string;
  modules: Record<string, LinkedModule>;
  /** The version range of each package that it imports and no library has. */
  lacking: Record<string, string>;
}

/** What a host is started with. */
export interface Start {
  entry: string;
  files: Record<string, string>;
  /** As in a `.env` file. */
  env: string;
  args: string[];
}

/** A project's folder: at the root in a worker, and in stack traces. */
export const FOLDER = 'project';
/** In a container, the folder above it, which holds the installed packages. */
export const CONTAINER_FOLDER = 'playground';
/** Beside those packages, a script that exports `import()`. */
export const IMPORTER = 'import.cjs';
