import type { TraceEvent } from '../../engine/trace.ts';

/** Names a scenario: what the function `name`, exported by `module`, returns for `args`. */
export interface Recipe {
  /** A path from the project's root. */
  module: string;
  name: string;
  /** Plain JSON. */
  args?: unknown[];
  /** Files that the scenario uses but neither imports by a fixed name nor starts. */
  uses?: string[];
  /** For a scenario that runs Python or Go: the name of its committed recording. See saved/recipes.ts. */
  savedAs?: string;
}

export interface Recording<Result = unknown> {
  events: TraceEvent[];
  result?: Result;
  /** Why the scenario threw, if it did. */
  error?: string;
}
