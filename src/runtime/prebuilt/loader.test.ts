import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { failureOf } from '../failure.ts';
import { compile } from './compile.ts';
import { Loader } from './loader.ts';

/** Runs `examples/main.ts`, and returns what the program pushed to `log`. */
async function run(sources, onLoop?) {
  const log = [];
  const modules = Object.fromEntries(
    Object.entries(sources).map(([name, source]) => [`examples/${name}.ts`, compile(source)]),
  );
  const loader = new Loader({ builtin: (name) => (name === 'log' ? { log } : undefined), onLoop });
  await loader.run({ entry: 'examples/main.ts', modules, libraries: {}, packages: [] });
  return log;
}

const STATEMENTS = [
  '',
  '// require("nothing"), import.meta and while (true)',
  '/* one\ntwo */',
  `import {\n} from 'node:log';`,
  `import type {\n  A,\n} from 'nowhere';`,
  '{ interface Shape {\n  sides: number;\n} }',
  'void `one\n${import.meta.url}`;',
  'for (const a of [1]) for (const b of [a]) if (b) continue; else break;',
  'outer: do /* c */ while (true) break outer; while (false);',
  'for (let at = 0; at < 2; at++);',
  `await import(\n'node:log');`,
];

test('a line keeps its number, whatever comes before it', async () => {
  const before = fc.array(fc.constantFrom(...STATEMENTS));
  const fault = fc.constantFrom(
    `throw new Error('here');`,
    'let x = ;',
    `import 'absent';`,
    'let twice, twice;',
  );
  await fc.assert(
    fc.asyncProperty(before, fault, fc.constantFrom('\n', '\r\n'), async (statements, last, ending) => {
      const lines = [...statements, last].join('\n').split('\n');
      const failure = await run({ main: lines.join(ending) }).catch(failureOf);
      expect(failure).toMatchObject({ file: 'examples/main.ts', line: lines.length });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('any text compiles to something that can be evaluated', () => {
  const text = fc.array(fc.constantFrom(...'(){}[]`\'"/*\\\n<>:=;x', 'for', 'import', 'export ', 'await '));
  fc.assert(
    fc.property(text, (parts) => {
      expect(
        () => new Function(`return async function () {${compile(parts.join('')).code}\n}`),
      ).not.toThrow();
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('modules that import each other both run', async () => {
  const log = await run({
    main: `import { log } from 'node:log'; import { greet } from './other.ts';
      export const name = 'main'; log.push(greet());`,
    other: `import { name } from './main.ts'; export const greet = () => 'hello ' + name;`,
  });
  expect(log).toEqual(['hello main']);
});

test('each turn of a loop is reported with its line', async () => {
  const turns = [];
  await run({ main: '\nfor (const _ of [1, 2]) {}' }, (...place) => turns.push(place.join(':')));
  expect(turns).toEqual(['examples/main.ts:2', 'examples/main.ts:2']);
});

test.each([
  ['several in one statement', 'export const a = 1, b: number = a + 1;', [1, 2]],
  ['patterns', 'export const { a = 1, c: [b] } = { c: [2] }, d = 0;', [1, 2]],
  ['one pattern', 'export const { a, ...b } = { a: 1, c: 2 };', [1, { c: 2 }]],
  ['with no value', 'export let a, b;', [undefined, undefined]],
  ['one with no value', 'export let a: number; export let b = 2;', [undefined, 2]],
  ['assigned later', 'export let a, b; export function change() { [a, b] = [1, 1]; b++; }', [1, 2]],
  ['listed', 'let a = 0, c = 0; export { a, c as b }; export const change = () => { a++; c += 2; };', [1, 2]],
  ['from another file', `export { a, c as b, change } from './third.ts';`, [1, 2]],
  ['all of another file', `export * from './third.ts'; export const b = 3;`, [1, 3]],
])('exported variables, %s, are live', async (_name, other, expected) => {
  const log = await run({
    main: `import { log } from 'node:log'; import { a, b } from './other.ts'; import * as all from './other.ts';
      all.change?.(); log.push(a, b);`,
    other,
    third: 'export let a = 0, c = 0; export function change() { a = 1; c = 2; }',
  });
  expect(log).toEqual(expected);
});
