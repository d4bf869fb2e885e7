// An ESLint rule that keeps imports pointing one way, so that no two folders can import each other.
import path from 'node:path';

/**
 * From the top down. A file may import from its own folder, and from any that is listed below it.
 * Each folder that a `*` matches stands alone, so one widget cannot import another.
 */
const LAYERS = [
  'src/{content,content.config.ts,pages}',
  'src/cli',
  'src/components/site',
  'src/components/course',
  'src/components/playground',
  'src/components/*',
  ...['case', 'wire', 'run', 'runtime-select', 'terminal', 'download', 'editor', 'copy', 'controls'].map(
    (name) => `src/components/${name}`,
  ),
  'src/build',
  // A Python case may be judged by its TypeScript twin's check.
  'examples/cases/python-*/check.ts',
  'examples/cases/*/check.ts',
  'examples/client/grading.ts',
  'src/playground',
  'src/{checker,figures,lookup,migrate,rehearsal}',
  'src/wire',
  'src/course',
  'src/workspace',
  'src/cases',
  'examples/harness',
  'src/runtime',
  'src/engine',
  'src/*',
  // What readers copy, from here on. None of it can import from src/.
  'examples/cases/*',
  'examples/*',
  'examples/cases/lib',
  'examples/client',
  'examples/servers',
  'examples/tool',
];

/** The longest path that a layer names decides, and a name beats a `*`. */
function placeOf(file) {
  const parts = file.split(path.sep);
  for (let length = parts.length; length > 0; length--) {
    const unit = parts.slice(0, length).join('/');
    const matching = LAYERS.filter((layer) => path.posix.matchesGlob(unit, layer));
    const layer = matching.find((one) => !one.includes('*')) ?? matching[0];
    if (layer) return { unit, depth: LAYERS.indexOf(layer) };
  }
  return undefined;
}

const places = new Map();
const place = (file) => places.get(file) ?? places.set(file, placeOf(file)).get(file);

function objectionTo(specifier, file) {
  if (!/^(\.|~\/)/.test(specifier)) return undefined;
  if (specifier.startsWith('../../../../'))
    return 'This import climbs four folders. Is the file in the right one?';
  const target = specifier.startsWith('~/')
    ? path.join('src', specifier.slice(2))
    : path.join(file, '..', specifier);
  const [from, to] = [place(file), place(target)];
  if (from?.unit === 'examples/minimal')
    return 'A minimal example imports only npm packages and Node’s modules.';
  if (target.startsWith('tests')) return 'Only a test may import from tests/.';
  if (!from || !to || from.unit === to.unit || to.depth > from.depth) return undefined;
  return `${from.unit} may not import from ${to.unit}. The order is in src/setup/layers.js.`;
}

export const layers = {
  create(context) {
    const file = path.relative(context.cwd, context.physicalFilename);
    return {
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration'({ source }) {
        const message = typeof source?.value === 'string' && objectionTo(source.value, file);
        if (message) context.report({ node: source, message });
      },
    };
  },
};
