// The instant runtime, which is where readers edit a case, with every check that can run there.
import { RUNTIME_MODULE, testWithModule } from '../browser/worker-page.ts';
import { allCases } from './attempt.ts';

export const cases = (await allCases()).filter(({ check, language }) => !check.needsNode && !language);

export const test = testWithModule(`
  ${RUNTIME_MODULE}
  export * from './src/cases/run-check.ts';
  export * from './tests/cases/grade.ts';
  export { default as pLimit } from 'p-limit';
  export const checks = {
    ${cases.map(({ slug }) => `'${slug}': () => import('./examples/cases/${slug}/check.ts')`)}
  };
`);
