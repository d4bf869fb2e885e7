// Node's two module systems, for a reader's own files: ES modules and CommonJS, in any mixture.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'dotenv';
import type { Require } from '../../prebuilt/library.ts';
import type { Link, LinkedModule, Start } from '../manifest.ts';

type Body = (
  require: Require,
  exports: unknown,
  module: Module,
  filename: string,
  dirname: string,
  meta: object,
  importLater: (specifier: string) => Promise<unknown>,
) => () => unknown;

type Definition = Pick<LinkedModule, 'isEsModule' | 'imports' | 'links'> & { body: Body };

interface Module {
  exports: unknown;
  filename: string;
  evaluated?: unknown;
}

/** Where a project runs. */
export interface Place {
  /** The project's folder. */
  root: string;
  readFile(file: string): string;
  /** One of Node's modules, or a package that no library has. */
  require: Require;
  /** Gets such a package ready, where `require` alone could not load it. */
  prepare?(specifier: string): Promise<void>;
}

const ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];

const definitions = new Map<string, Definition>();

export function define(file: string, definition: Omit<Definition, 'body'>, body: Body): void {
  definitions.set(file, { ...definition, body });
}

/** Resolves when the entry has been evaluated. `library` gives an entry of a prebuilt library. */
export async function runProject(start: Start, library: Require, place: Place): Promise<void> {
  const modules = new Map<string, Module>();
  const { root } = place;

  function linkOf(specifier: string, from: string): Link {
    const { links } = definitions.get(from)!;
    if (Object.hasOwn(links, specifier)) return links[specifier]!;
    if (!/^(\.|\/|file:|[~#]|@\/)/.test(specifier)) return { other: specifier };
    // A name that the program made as it ran.
    const named = decodeURIComponent(specifier.replace(/^file:\/\//, ''));
    const stem = path.relative(root, path.resolve(root, path.dirname(from), named));
    const file = [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, 'ts')].find(
      (one) => definitions.has(one) || (one.endsWith('.json') && Object.hasOwn(start.files, one)),
    );
    if (file) return { file };
    const message = `Cannot find module '${specifier}'. Add that file, or open the server's whole folder.`;
    throw Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' });
  }

  function open(file: string): Module {
    const module = { exports: {}, filename: path.join(root, file) };
    modules.set(file, module);
    return module;
  }

  function execute(file: string, module: Module): unknown {
    const { filename } = module;
    if (file.endsWith('.json'))
      return void (module.exports = JSON.parse(place.readFile(filename).replace(/^\uFEFF/, '')));
    const dirname = path.dirname(filename);
    const require = Object.assign((specifier: string) => load(linkOf(specifier, file)), {
      main: modules.get(start.entry),
    });
    const meta = { url: pathToFileURL(filename).href, filename, dirname, main: file === start.entry };
    const importLater = async (specifier: string): Promise<unknown> => {
      const found = (await evaluate(linkOf(specifier, file), [file])) as { __esModule?: true };
      return found.__esModule ? found : { ...found, default: found };
    };
    const { body } = definitions.get(file)!;
    return body(require, module.exports, module, filename, dirname, meta, importLater).call(module.exports);
  }

  function load(link: Link): unknown {
    if ('library' in link) return library(link.library);
    if ('other' in link) return place.require(link.other);
    if (!modules.has(link.file)) {
      const module = open(link.file);
      module.evaluated = execute(link.file, module);
    }
    return modules.get(link.file)!.exports;
  }

  /** As `load`, but an ES module's imports come first, and its top-level `await` is waited for. */
  async function evaluate(link: Link, importers: string[]): Promise<unknown> {
    if ('other' in link) await place.prepare?.(link.other);
    if (!('file' in link) || importers.includes(link.file)) return load(link);
    const { file } = link;
    const { isEsModule, imports = [], links = {} } = definitions.get(file) ?? {};
    if (isEsModule && !modules.has(file)) {
      const module = open(file);
      module.evaluated = (async () => {
        // One that is missing is reported from the line that imports it.
        for (const specifier of imports)
          if (Object.hasOwn(links, specifier)) await evaluate(links[specifier]!, [...importers, file]);
        await execute(file, module);
      })();
    }
    await modules.get(file)?.evaluated;
    return load(link);
  }

  for (const [name, value] of Object.entries(parse(start.env))) if (value) process.env[name] = value;
  process.argv.splice(1, Infinity, path.join(root, start.entry), ...start.args);
  await evaluate({ file: start.entry }, []);
}
