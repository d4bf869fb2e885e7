// The examples as a project. The terminal opens in it, and a download is the part that one widget needs.
import type { Files } from './imports.ts';

export const PROJECT_FOLDER = 'mcp-transport-lab';

/** For a download, because a reader's Node may be too old to strip types. */
export const NODE = 'node --import tsx';
/** For the terminal, where tsx may not work either. */
export const RUNNER = 'run.mjs';

/** Edits can come from an imported file, and none may name a path outside `examples/`. */
const EXAMPLE_PATH = /^examples(\/[\w-][\w.-]*)+\.ts$/;

export function isExample(path: string): boolean {
  return EXAMPLE_PATH.test(path);
}

export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function withEdits(published: Files, edits: Files): Files {
  return { ...published, ...Object.fromEntries(Object.entries(edits).filter(([path]) => isExample(path))) };
}

/** The terminal's project, with an `npm start` that runs `entry`. */
export function projectOf(published: Files, entry: string | undefined): Files {
  const manifest = JSON.parse(published['package.json']!) as { scripts: Files };
  if (entry) manifest.scripts.start = `node ${RUNNER} ${entry}`;
  return { ...published, 'package.json': jsonText(manifest) };
}
