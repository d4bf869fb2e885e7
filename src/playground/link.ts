// Compiles the files that a project's entry leads to, and decides what each import means.
import { nodeAt, parseJson, stringOf } from '../migrate/source/json.ts';
import { joinPath, nearest, resolverFor, SCRIPT } from '../migrate/source/resolve.ts';
import { compile } from '../runtime/prebuilt/compile.ts';
import type { Link, Linked, LinkedModule } from '../runtime/project/manifest.ts';

export interface LinkRequest {
  files: Record<string, string>;
  entry: string;
  /** Every specifier that a library answers. */
  entries: string[];
}

const NODE_MODULES = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
  events fs http http2 https inspector module net os path perf_hooks process querystring readline sqlite stream
  string_decoder timers tls tty url util v8 vm worker_threads zlib`.split(/\s+/),
);
const ES_MODULE = /^[ \t]*(import\s*[\w{*'"$]|export\s*[\w{*])|^((const|let) .*= )?await\s|\bimport\.meta\b/m;
const COMPUTED_IMPORT = /\b(require|__import)\(\s*[^'"\s]/;
const ZOD_4 =
  /\bz\.(email|url|uuid|int|iso|json|toJSONSchema|looseObject|strictObject|stringbool)\b|\.meta\(|@modelcontextprotocol\/server/;
/** Express 5 refuses a bare `*` and an optional `:name?` in a route. */
const EXPRESS_4 = /\.(all|get|post|options|use)\(\s*['"`][^'"`\n]*(\*(?!\w)|:\w+\?)/;

export function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

function compileFile(path: string, source: string): Omit<LinkedModule, 'links'> {
  const isEsModule = /\.m[jt]s$/.test(path) || ES_MODULE.test(source);
  // Compiled imports call `require`, so a file may not declare one of its own.
  const text = source.replace(/\b(const|let|var)(\s+)require(?=\s*=)/, '$1$2__require');
  const transforms = isEsModule ? (['typescript', 'imports'] as const) : (['typescript'] as const);
  // As in TypeScript, an import of types alone loads nothing.
  return {
    ...compile(text, { transforms: [...transforms], keepUnusedImports: !/tsx?$/.test(path) }),
    isEsModule,
  };
}

export function link({ files, entry, entries }: LinkRequest): Linked {
  const read = (path: string): string | undefined => (Object.hasOwn(files, path) ? files[path] : undefined);
  const resolve = resolverFor(read, entry);
  const found = nearest(read, entry, 'package.json');
  const manifest = found && parseJson(found);
  const rangeOf = (name: string): string | undefined =>
    ['dependencies', 'devDependencies', 'peerDependencies']
      .map((list) => stringOf(nodeAt(nodeAt(manifest, list), name)))
      .find(Boolean);

  // Where package.json names no version, the code's idioms decide.
  const scripts = Object.keys(files).filter((path) => SCRIPT.test(path) && !/\.d\.[cm]?ts$/.test(path));
  const shows = (idiom: RegExp): boolean => scripts.some((path) => idiom.test(files[path]!));
  const majorOf = (name: string, otherwise: number): number =>
    Number(/\d+/.exec(rangeOf(name) ?? '')?.[0] ?? otherwise);
  const older = new Map<string, string>();
  if (majorOf('express', shows(EXPRESS_4) ? 4 : 5) < 5) older.set('express', 'express-4');
  if (majorOf('zod', shows(ZOD_4) ? 4 : 3) < 4) older.set('zod', 'zod/v3');

  const linked: Linked = { entry, modules: {}, lacking: {} };

  function linkPackage(specifier: string): Link {
    const plain = older.get(specifier) ?? specifier.replace(/\/dist\/(esm|cjs)\//, '/');
    const library = [plain, `${plain}.js`, plain.replace(/\.js$/, '')].find((one) => entries.includes(one));
    if (library) return { library };
    const name = packageOf(specifier);
    if (!NODE_MODULES.has(name)) linked.lacking[name] = rangeOf(name) ?? 'latest';
    return { other: specifier };
  }

  function linkOf(specifier: string, from: string): Link | undefined {
    if (specifier.startsWith('.')) {
      const json = joinPath(from, '..', specifier.replace(/(\.json)?$/, '.json'));
      const target = specifier.endsWith('.json') ? undefined : resolve(specifier, from);
      return target && 'file' in target ? target : read(json) === undefined ? undefined : { file: json };
    }
    const target = resolve(specifier, from);
    return target && ('file' in target ? target : linkPackage(target.package));
  }

  const reached = new Set([entry]);
  for (const path of reached) {
    const module = compileFile(path, files[path]!);
    const links = [...module.imports, ...module.dynamicImports].flatMap((specifier) => {
      const target = linkOf(specifier, path);
      if (target && 'file' in target && SCRIPT.test(target.file)) reached.add(target.file);
      return target ? [[specifier, target] as const] : [];
    });
    linked.modules[path] = { ...module, links: Object.fromEntries(links) };
    // Such a file may load any of those beside and below it.
    if (COMPUTED_IMPORT.test(module.code))
      for (const other of scripts) if (other.startsWith(path.replace(/[^/]*$/, ''))) reached.add(other);
  }
  return linked;
}
