import { node, surveyCensus } from './checker.bench.ts';
import type { Benchmark } from './measure.ts';

export default (async () => {
  await node(['src/build/bundle-cli.ts'], '');
  const { ms, megabytes } = await surveyCensus(15_000, 101);
  return [
    { name: 'survey --only get-stream, 15,000 endpoints on 101 hosts, one run', unit: 's', ours: ms / 1000 },
    { name: 'Its peak memory', unit: 'MB', ours: megabytes, target: { on: 'value', atMost: 300 } },
  ];
}) satisfies Benchmark;
