// Where a line may wrap on a narrow screen: at its punctuation, and never inside a word.

/** What prose keeps on one line: a revision such as 2026-07-28, an SDK's version, a header, or a number and its unit. */
export const PROSE_NAME =
  /\b(\d{4}-\d\d-\d\d|SDK [12](?:\.\d+)*|JSON-RPC|Mcp(?:-\w+)+|\d[\d,.]{0,9} (?:m?s|[kM]B))\b/;

/** A name such as `mcp-session-id` or `-32001`, if it fits a phone's line. A browser would break it at a hyphen. */
export const HYPHENATED = /(?<![\w-])(?![\w-]{33})(-{1,2}\w+(?:-\w+)*|\w+(?:-\w+)+)/g;

/** The most characters that fit a phone's line after a deep indent. */
const LONG_RUN = /\S{24}/;

/** The places in a long import, chain of calls or line of JSON where a line may end. */
export const BREAKS =
  /(?<=\w[/(])(?!\))|(?<=[\w)]{2})(?=\??\.[a-z]{3})|(?<=[,:])(?=["{[])|(?<=[\w}][,=<|])(?=[a-z]{3})/gi;

/**
 * Gives a function that cuts a line's tokens, taken in order, at the places where the line may wrap. A place often
 * falls between two tokens, and the second then begins with an empty piece.
 */
export function cutterOf(line: string): (token: string) => string[] {
  const places = LONG_RUN.test(line) ? Array.from(line.matchAll(BREAKS), ({ index }) => index) : [];
  let end = 0;
  return (token) => {
    const start = end;
    end += token.length;
    const cuts = places.filter((at) => at >= start && at < end).map((at) => at - start);
    return [0, ...cuts].map((from, index) => token.slice(from, cuts[index]));
  };
}
