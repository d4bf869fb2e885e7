// Where a line may wrap on a narrow screen: at its punctuation, and never inside a word.

/** A name that prose keeps on one line: a revision such as 2026-07-28, an SDK's version, or JSON-RPC. */
export const PROSE_NAME = /\b(\d{4}-\d\d-\d\d|SDK [12](?:\.\d+)*|JSON-RPC)\b/;

/** A name such as `mcp-session-id` or `-32001`, if it fits a phone's line. A browser would break it at a hyphen. */
export const HYPHENATED = /(?<![\w-])(?![\w-]{33})(-{1,2}\w+(?:-\w+)*|\w+(?:-\w+)+)/g;

/** The most characters that fit a phone's line after a deep indent. */
export const LONG_RUN = /\S{24}/;

/** The places in a long import, chain of calls or line of JSON where a line may end. */
export const BREAKS = /(?<=\w[/(])(?!\))|(?<=[\w)]{2})(?=\.[a-z]{3})|(?<=[,:])(?=["{[])/i;
