// Mends the old routes, so that they serve any number of clients.
import { stepAt, Unproven } from '../proof/unproven.ts';
import { GUIDE, type Step } from '../result.ts';
import type { Connection } from '../routes/connection.ts';
import type { Checks } from '../routes/handlers.ts';
import { parameterNames, type Routes } from '../routes/routes.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  calleeOf,
  child,
  children,
  inner,
  is,
  isInside,
  methodOf,
  nameOf,
  objectOf,
  parentOf,
  rootOf,
  statementAround,
} from '../source/syntax.ts';
import { Editor } from './editor.ts';
import { deliverPosts, makeTable } from './table.ts';

/** `connect()` sends the stream's headers. Other headers are set before it, and events are written after it. */
function startOnce({ doubleStarts, connect }: Connection, editor: Editor): void {
  const file = editor.at(connect);
  for (const statement of doubleStarts) {
    const call = inner(child(statement, 'expression'));
    const [status, headers] = methodOf(call) === 'writeHead' ? argumentsOf(call) : [];
    const entries = headers && is(headers, 'ObjectExpression') ? children(headers, 'properties') : undefined;
    const connected = statementAround(connect);
    if (
      status
        ? sourceOf(status) !== '200' || !entries?.every(nameOf)
        : methodOf(call) === 'write' &&
          (!is(connected, 'ExpressionStatement') || !isInside(connected, parentOf(statement)))
    )
      throw new Unproven(
        statement,
        '`connect()` starts the stream, and throws if this line has started it. Remove this line, and run this command again.',
        GUIDE.stateless,
      );
    const kept = (entries ?? [])
      .filter((entry) => !/^(?:content-type|cache-control|connection)$/i.test(nameOf(entry)))
      .map(
        (entry) =>
          file.code`${sourceOf(objectOf(calleeOf(call)))}.setHeader('${nameOf(entry)}', ${file.copy(child(entry, 'value'))});`,
      );
    if (methodOf(call) === 'write') file.addAfter(connected, file.copyLines(statement).trimStart());
    if (kept.length > 0) file.replace(statement, kept.join('\n'));
    else file.removeLines(statement);
  }
}

export interface Mended {
  /** The code of the POST route, if that route is missing. */
  newPostRoute?: string;
  notes: Step[];
}

export function mendOldRoutes(
  routes: Routes,
  connection: Connection,
  checks: Checks | undefined,
  editor: Editor,
): Mended {
  const { post, lookup, creation, doubleStarts } = connection;
  const notes = doubleStarts
    .slice(0, 1)
    .map((statement) =>
      stepAt(
        statement,
        'This line started the stream a second time, which makes `connect()` throw. The rewrite leaves that to `connect()`.',
        GUIDE.stateless,
      ),
    );
  startOnce(connection, editor);
  if (routes.wholeUrlTest)
    editor
      .at(routes.wholeUrlTest)
      .append(routes.wholeUrlTest, editor.at(routes.wholeUrlTest).code`?.split('?')[0]`);
  if (lookup === 'single') makeTable(routes, connection, editor);
  const newPostRoute = lookup === 'unreliable' ? deliverPosts(routes, connection, checks, editor) : undefined;
  if (lookup === 'unreliable')
    notes.push(
      stepAt(
        post ?? creation,
        post
          ? 'A POST did not always reach the transport of the client that sent it. The rewrite looks the transport up by session id.'
          : 'No POST reached this transport, so no HTTP client could call your tools. After the rewrite, clients can call them by both transports: make sure that the routes are guarded.',
        post ? GUIDE.factory : GUIDE.keys,
      ),
    );

  // Behind a JSON parser, a POST route that does not hand over the parsed body fails every request.
  if (
    post &&
    routes.parsed.messages &&
    methodOf(post) === 'handlePostMessage' &&
    !editor.at(post).isReplaced(post)
  ) {
    const [request] = parameterNames(routes.messages!);
    const [first, second, third] = children(post, 'arguments');
    if (first && second && !third && nameOf(rootOf(first)) === request)
      editor.at(post).append(second, `, ${request}.body`);
  }
  return { newPostRoute, notes };
}
