export interface Measurement {
  name: string;
  unit: string;
  ours: number;
  /** What it is compared with, measured in the same run unless its name says otherwise. */
  against?: { name: string; value: number };
  /** A bound on `ours / against.value` when `on` is `ratio`, and on `ours` otherwise. */
  target?: { on: 'ratio' | 'value'; atMost?: number; atLeast?: number };
}

/** The default export of each `*.bench.ts` here. `siteUrl` serves the built site, with no trailing slash. */
export type Benchmark = (context: { siteUrl: string }) => Promise<Measurement[]> | AsyncIterable<Measurement>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median of each sampler. They take turns, so that a busy moment does not favour one side. */
export async function medians(rounds: number, ...samplers: (() => Promise<number>)[]): Promise<number[]> {
  const samples = samplers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, sample] of samplers.entries()) samples[index].push(await sample());
  }
  return samples.map(median);
}
