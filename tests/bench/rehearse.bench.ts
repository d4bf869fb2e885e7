import { folderOf } from '../migrate/folder.ts';
import { largeServer, smallServer } from '../migrate/large-server.ts';
import { runCommand } from '../support/run-command.ts';
import { medians, millisecondsOf, type Benchmark } from './measure.ts';

const CLI = 'lib/cli/main.js';

export default (async () => {
  await runCommand(process.execPath, ['src/build/bundle-cli.ts']);
  const measurements = [];
  for (const [name, files] of Object.entries({
    'a small server': smallServer(),
    '200 tools in 50 files': largeServer(),
  })) {
    const listening = files['index.ts'].replace('listen(0,', 'listen(process.env.PORT,');
    await using folder = await folderOf({ ...files, 'index.ts': listening });
    const entry = `${folder.path}/index.ts`;
    await runCommand(process.execPath, [CLI, 'migrate', entry, '--write']);
    const rehearse = (...options) =>
      millisecondsOf(async () => {
        const args = [CLI, 'rehearse', ...options, '--', process.execPath, '--import', 'tsx', entry];
        const { code, stdout, stderr } = await runCommand(process.execPath, args);
        if (code !== 0) throw new Error(stdout + stderr);
      });
    const [ours, value] = await medians(1, rehearse, () => rehearse('--calls', '1'));
    measurements.push({
      name: `\`rehearse\` as packed, with its defaults, on ${name} after \`migrate\`, one run`,
      unit: 'ms',
      ours,
      against: { name: 'with `--calls 1`, which is mostly the instances’ start', value },
    });
  }
  return measurements;
}) satisfies Benchmark;
