// The project that the terminal opens in. Its scripts need no loader hook, type stripping or native program.
import type { Files } from '../../workspace/imports.ts';
import { jsonText, RUNNER } from '../../workspace/project.ts';
import { bundle } from '../isolation/bundle.ts';
import { readSource } from '../snippets/source.ts';
import { exampleScripts, projectWith, TEMPLATE } from './project.ts';

const ALL_SERVERS = 'src/cli/scripts/all-servers.ts';

const TSCONFIG = {
  compilerOptions: {
    target: 'esnext',
    module: 'nodenext',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    types: ['node'],
  },
};

export async function terminalProject(): Promise<Files> {
  const ours = exampleScripts();
  const servers = Array.from(ours['dev:all']!.matchAll(/npm:([\w:-]+)/g), ([, name]) => ours[name!]!);
  // One process, because stopping several takes signals and `ps`.
  const scripts = Object.entries({ ...ours, 'dev:all': `node ${ALL_SERVERS}` }).map(
    ([name, command]) => [name, command.replace(/^node /, `node ${RUNNER} `)] as const,
  );
  return {
    'README.md': readSource(`${TEMPLATE}/README.md`),
    'tsconfig.json': jsonText(TSCONFIG),
    ...(await projectWith(Object.fromEntries(scripts), {
      [RUNNER]: await bundle('src/build/standalone/runner.ts', {
        platform: 'node',
        format: 'esm',
        target: 'node20',
        packages: 'external',
      }),
      [ALL_SERVERS]: servers
        .map((command) => `import '${command.replace('node ', '../../../')}';\n`)
        .join(''),
      'src/runtime/node/runtime.ts':
        "export { terminalRuntime as nodeRuntime } from '../webcontainer/inside/terminal-runtime.ts';\n",
    })),
  };
}
