import { ensure, type Check } from '../../harness/case.ts';
import { outputOfSubject } from '../../../src/cases/steps.ts';

const STARTS =
  'A host in another folder, with no Node on its PATH, starts the server and lists its tool';

export default {
  title: "The host's PATH is not your shell's",
  beforeFails: { requirement: STARTS, symptom: 'spawn node ENOENT' },
  needsNode: 'The host starts a real child process, which a web page cannot do.',
  async run(bench) {
    await bench.require(STARTS, async () => {
      // A desktop app does not start in the server's folder, so a relative path must not work here.
      const entry = 'examples/from-another-folder.ts';
      const files = { [entry]: `process.chdir('/'); await import('../${bench.subject.entry}');` };
      const output = await outputOfSubject(bench, 'Host', {
        entry,
        files,
        env: { PATH: '/no/node/here' },
      });
      ensure(/\badd\b/.test(output), 'The host did not list the tool "add".');
    });
  },
} satisfies Check;
