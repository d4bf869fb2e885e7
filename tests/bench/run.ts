// `npm run bench [name…]`: runs each *.bench.ts here against the built site, and prints a Markdown table.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { spawnServer } from '../support/spawn-server.ts';
import type { Measurement } from './measure.ts';

/** These take a minute or more each, and run only when they are named. */
const LONG = ['census', 'endurance'];

const number = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 }).format;

function row({ name, unit, ours, against, target }: Measurement): string {
  const ratio = against && ours / against.value;
  let verdict = '';
  if (target) {
    const { on, atMost = Infinity, atLeast = -Infinity } = target;
    const value = on === 'ratio' ? ratio : ours;
    const bound = atMost < Infinity ? `≤ ${number(atMost)}` : `≥ ${number(atLeast)}`;
    verdict = `${bound}${on === 'ratio' ? '×' : ` ${unit}`}: ${value <= atMost && value >= atLeast ? 'met' : '**missed**'}`;
  }
  const comparison = against
    ? `${number(against.value)} ${unit} (${against.name}) | ${number(ratio)}×`
    : ' | ';
  return `| ${name} | ${number(ours)} ${unit} | ${comparison} | ${verdict} |`;
}

const available = readdirSync(import.meta.dirname).flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);
const chosen =
  process.argv.length > 2 ? process.argv.slice(2) : available.filter((name) => !LONG.includes(name));
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(', ')}.`);
  process.exit(1);
}

await using site = await spawnServer(['src/cli/main.ts']);
console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}. Each figure is a median, unless its name says otherwise.\n`,
);
console.log('| What | Ours | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |');
const seconds = [];
for (const name of chosen) {
  const began = performance.now();
  const { default: benchmark } = await import(`./${name}.bench.ts`);
  for await (const measurement of await benchmark({ siteUrl: site.url.replace(/\/$/, '') }))
    console.log(row(measurement));
  seconds.push(`${name} ${Math.round((performance.now() - began) / 1000)} s`);
}
console.log(`\nMeasured in: ${seconds.join(', ')}.`);
