// Recordings of Python and Go programs are committed, so that building the site needs neither toolchain.
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { AstroError } from 'astro/errors';
import { languageOf } from '../../../engine/language.ts';
import { dependenciesOf, readProjectFile } from '../../../runtime/node/toolchains/install.ts';
import type { Recipe, Recording } from '../recipe.ts';

export const FOLDER = 'src/content/recordings';

export type SavedRecipe = Recipe & { savedAs: string };

interface Saved extends Recording {
  recipe: Recipe;
  /** A hash of each file that the recording shows the behaviour of. */
  sources: Record<string, string>;
}

/** What Python and Go print that belongs to one machine, or to one run. */
const UNSTEADY: [RegExp, string][] = [
  [/\.?(?:\/[\w.@+-]+)+\/(site-packages|python3\.\d+)\//g, '$1/'],
  [/(?<=process )\[\d+\]/g, '[1]'],
];
const HEX_ID = /\b[\da-f]{32}\b/g;

const hashOf = (text: string): string => hash('sha256', text).slice(0, 32);
const hashOfFile = (file: string): string => (existsSync(file) ? hashOf(readProjectFile(file)) : 'missing');

export const pathOf = ({ savedAs }: SavedRecipe): string => `${FOLDER}/${savedAs}.json`;

function read(recipe: SavedRecipe): Saved | undefined {
  return existsSync(pathOf(recipe)) ? (JSON.parse(readFileSync(pathOf(recipe), 'utf8')) as Saved) : undefined;
}

/** Why the recording must be made again, if it must. */
export function stalenessOf(recipe: SavedRecipe): string | undefined {
  const saved = read(recipe);
  if (!saved) return `${pathOf(recipe)} is missing.`;
  if (JSON.stringify(saved.recipe) !== JSON.stringify(recipe))
    return `${pathOf(recipe)} is of another recipe.`;
  const changed = Object.keys(saved.sources).find((file) => saved.sources[file] !== hashOfFile(file));
  return changed && `${changed} has changed since ${pathOf(recipe)} was recorded.`;
}

export function readSaved(recipe: SavedRecipe): Recording {
  const staleness = stalenessOf(recipe);
  if (staleness) throw new AstroError(staleness, 'Run "npm run record", which needs Python or Go.');
  const { events, result, error } = read(recipe)!;
  return { events, result, error };
}

function sourcesOf({ uses = [] }: Recipe, { events }: Recording): Saved['sources'] {
  const started = events.flatMap((event) => (event.type === 'start' ? [event.entry] : []));
  const files = [...uses, ...started.filter(languageOf)].flatMap((file) =>
    languageOf(file) ? [file, ...dependenciesOf(file, readProjectFile(file))] : [file],
  );
  return Object.fromEntries(files.sort().map((file) => [file, hashOfFile(file)]));
}

export function steadied(recording: Recording): Recording {
  const ids: string[] = [];
  const json = UNSTEADY.reduce((text, rule) => text.replace(...rule), JSON.stringify(recording));
  return JSON.parse(
    json.replace(HEX_ID, (id) => hashOf(String(ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1))),
  ) as Recording;
}

export function save(recipe: SavedRecipe, recording: Recording): void {
  const { events, ...outcome } = steadied(recording);
  const head = JSON.stringify({ recipe, sources: sourcesOf(recipe, recording), ...outcome });
  // An event to a line, so that a diff can be read.
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  writeFileSync(pathOf(recipe), `${head.slice(0, -1)},\n"events":[\n${lines}\n]}\n`);
}
