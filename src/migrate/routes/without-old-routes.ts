import { stepAt } from '../proof/unproven.ts';
import { GUIDE, type Migration } from '../result.ts';
import type { Project } from '../source/project.ts';
import { child, is, isInside, within, type Path } from '../source/syntax.ts';
import { sdkNameOf, textOf } from '../source/values.ts';
import { pathOfRouteAround } from './layers.ts';

/** The path in the nearest `if (… === '/path')` around this code. */
function pathOfBranchAround(code: Path): string | undefined {
  const branches = code
    .getAncestry()
    .filter((each) => is(each, 'IfStatement') && isInside(code, child(each, 'consequent')));
  return branches
    .flatMap((branch) => within(child(branch, 'test')).map((each) => textOf(each)))
    .find((text) => text?.startsWith('/'));
}

/** The result for a server that has Streamable HTTP already, or has no HTTP+SSE route to start from. */
export function withoutOldRoutes(project: Project, hasOldRoutes: boolean): Migration | undefined {
  const find = (name: RegExp): Path | undefined =>
    project.expressions.find((each) => name.test(sdkNameOf(each)));
  const nothing = { endpoint: null, diff: '', changed: {} };
  const streamable = find(/StreamableHTTPServerTransport$|^createMcpHandler$/);
  if (streamable)
    return {
      ...nothing,
      outcome: 'not-needed',
      endpoint: pathOfRouteAround(streamable) ?? pathOfBranchAround(streamable) ?? null,
      steps: [],
    };
  if (hasOldRoutes) return undefined;

  const stdio = find(/^StdioServerTransport$|^serveStdio$/);
  const mayServeHttp =
    project.unread.length > 0 ||
    project.files.some(({ text }) => /text\/event-stream|SSEServerTransport/.test(text));
  if (stdio && !mayServeHttp)
    return {
      ...nothing,
      outcome: 'not-needed',
      steps: [
        stepAt(
          stdio,
          'This server uses stdio, which is not deprecated. If another file serves HTTP+SSE, run this command on that file.',
          GUIDE.stateless,
        ),
      ],
    };
  const text =
    "Neither this file nor its imports make the SDK's SSEServerTransport. If another file starts the server, run this command on that file. If a framework or your own code serves HTTP+SSE, add a Streamable HTTP endpoint by hand.";
  return {
    ...nothing,
    outcome: 'manual',
    steps: [{ file: project.files[0]!.path, line: 1, text, guide: GUIDE.frameworks }],
  };
}
