/** What the build published. File names hold a hash of their content. */
export interface Manifest {
  /** The URL of the folder that holds the files, with a trailing slash. */
  base: string;
  /** The script that each worker starts with. */
  kernel: string;
  /** A library that exports `compile`. */
  compiler: string;
  /** The parts of Node that a worker downloads only for a program that uses them. */
  extras: Record<string, string>;
  /** Libraries end in `.js`, and sets of compiled examples in `.json`. */
  files: string[];
  /**
   * For each package specifier and each path under `examples/`: its own file, then every other
   * file that its imports lead to, as indexes into `files`.
   */
  needs: Record<string, number[]>;
  /** Those of `files` that other libraries open only at their first use. */
  rare: string[];
  /** The programs that, while unedited, never use a `rare` file. */
  lean: string[];
}

export interface CompiledModule {
  /** The body of an async function, with every statement on the line where its source has it. */
  code: string;
  /** Specifiers, as written. */
  imports: string[];
  dynamicImports: string[];
  /** What it may be asking of Node's modules, such as `crypto.createHash`. */
  uses: string[];
}

/** All that a `Loader` needs to run a program. Plain data. */
export interface Launch {
  entry: string;
  /** Source text, by file name. */
  libraries: Record<string, string>;
  /** By path from the project's root. */
  modules: Record<string, CompiledModule>;
  /** Every package specifier that could have been imported. */
  packages: string[];
}
