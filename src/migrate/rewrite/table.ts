// Keeps the old transports in a table by session id, and looks each POST's transport up there.
import type { Connection } from '../routes/connection.ts';
import type { Checks } from '../routes/handlers.ts';
import { checkCanMove, parameterNames, refuseMessages, requestNames, type Routes } from '../routes/routes.ts';
import { readsAnyId } from '../routes/session-id.ts';
import { mentions } from '../source/modules.ts';
import { fileOf, sourceOf } from '../source/project.ts';
import {
  bindingOf,
  calleeOf,
  child,
  is,
  isAsync,
  isInside,
  operatorOf,
  outer,
  parentOf,
  startOf,
  statementAround,
  statementsOf,
  topStatementAround,
  within,
  type Path,
} from '../source/syntax.ts';
import { Editor, FileEditor } from './editor.ts';

/** How each framework reads a POST's session id, refuses an unknown one, and reaches Node's own objects. */
function idiomsOf(
  framework: Routes['framework'],
  [request, response]: [string, string],
  file: FileEditor,
): { id: string; refusal: string; raw: string } {
  return {
    express: {
      id: `String(${request}.query.sessionId)`,
      refusal: file.code`${response}.status(404).send('Session not found');`,
      raw: '',
    },
    fastify: {
      id: `${file.isTyped ? `(${request}.query as { sessionId: string })` : `${request}.query`}.sessionId`,
      refusal: file.code`${response}.code(404).send('Session not found');`,
      raw: '.raw',
    },
    http: {
      id: file.code`new URL(${request}.url ?? '', 'http://localhost').searchParams.get('sessionId') ?? ''`,
      refusal: file.code`${response}.writeHead(404).end('Session not found');`,
      raw: '',
    },
  }[framework];
}

/** Fills a new table in the old GET route. Gives its name and its declaration. */
function addTable(
  { framework, stream }: Routes,
  { creation }: Connection,
  transport: string,
  editor: Editor,
  id = `${transport}.sessionId`,
): [string, string] {
  const file = editor.at(creation);
  const table = editor.freeName(['transports', 'sseTransports'], creation);
  const kind = calleeOf(creation);
  const type = bindingOf(kind)?.kind === 'module' ? sourceOf(kind) : `InstanceType<typeof ${sourceOf(kind)}>`;
  const response = `${parameterNames(stream)[1]}${framework === 'fastify' ? '.raw' : ''}`;
  const naming = id.includes('.') ? '' : file.code`const ${id} = ${transport}.sessionId;\n`;
  file.addAfter(
    statementAround(creation),
    naming +
      file.code`${table}.set(${id}, ${transport});\n${response}.on('close', () => ${table}.delete(${id}));`,
  );
  return [table, file.code`const ${table} = new Map${file.isTyped ? `<string, ${type}>` : ''}();`];
}

/** Replaces the one variable that held the last client's transport with a table. */
export function makeTable(routes: Routes, connection: Connection, editor: Editor): void {
  const { transport, creation } = connection;
  const messages = routes.messages!;
  const file = editor.at(creation);
  const { name } = transport.identifier;
  const [table, declaration] = addTable(routes, connection, name, editor);
  file.replace(parentOf(transport.path), declaration);
  file.prepend(statementAround(creation), 'const ');
  for (const reset of transport.constantViolations.filter((write) => !isInside(creation, write)))
    file.replace(reset, `${table}.delete(${name}.sessionId)`);

  const { id, refusal } = idiomsOf(routes.framework, parameterNames(messages), file);
  const firstUse = statementsOf(messages.body).find((statement) =>
    mentions(statement, new Set([transport])),
  )!;
  const test = is(firstUse, 'IfStatement') ? child(firstUse, 'test') : undefined;
  const refusesAlready = test && (operatorOf(test) === '!' || child(firstUse, 'alternate').node);
  const lookup = file.code`const ${name} = ${table}.get(${id});`;
  file.addBefore(
    firstUse,
    refusesAlready ? lookup : file.code`${lookup}\nif (!${name}) {\n  ${refusal}\n  return;\n}`,
  );
}

/** Has each POST reach the transport of its own client. Gives the code of a POST route, where there is none yet. */
export function deliverPosts(
  routes: Routes,
  connection: Connection,
  checks: Checks | undefined,
  editor: Editor,
): string | undefined {
  const { framework, messages, parsed, router } = routes;
  const { creation, transport } = connection;
  const places = [creation, routes.first, ...(messages ? [messages.body] : [])];
  const [top] = places.map(topStatementAround).sort((a, b) => startOf(a) - startOf(b)) as [Path];
  const lastCheck = checks?.statements.at(-1);
  const isCheckedLate = lastCheck && checks?.firstWork && startOf(checks.firstWork) < startOf(lastCheck);
  if (isCheckedLate || places.some((place) => fileOf(place) !== fileOf(creation)))
    refuseMessages(routes.post ?? creation);
  checkCanMove([calleeOf(creation)], top);

  const file = editor.at(creation);
  const holder = sourceOf(child(parentOf(outer(creation)), outer(creation).key === 'init' ? 'id' : 'left'));
  const isShared = connection.tables.has(transport);
  const [table, declaration] = addTable(
    routes,
    connection,
    isShared ? holder : transport.identifier.name,
    editor,
    isShared ? editor.freeName(['sessionId', 'sseSessionId'], creation) : undefined,
  );
  file.addBefore(top, `${declaration}\n`);

  const names = messages ? parameterNames(messages) : requestNames(routes);
  const [request, response] = names;
  const { id, refusal, raw } = idiomsOf(framework, names, file);
  const name = editor.freeName(['sseTransport'], creation);
  // The listener of node:http becomes async with the new endpoint.
  const isBranch = (messages?.handler ?? router) === router && framework === 'http';
  const delivery = file.code`const ${name} = ${table}.get(${id});
if (${name}) {
  ${!messages || isAsync(messages.handler) || isBranch ? 'await' : 'void'} ${name}.handlePostMessage(${request}${raw}, ${response}${raw}${parsed.messages ? `, ${request}.body` : ''});
  return;
}`;
  const whole = `${delivery}\n${refusal}${isBranch ? file.code`\nreturn;` : ''}`;
  if (!messages) return whole;

  // A route that reads an id of its own may have clients that send that id, so its code stays for them.
  const hasOwnIds = Boolean(routes.post) && within(messages.body).some(readsAnyId);
  const rest = lastCheck ? lastCheck.getAllNextSiblings() : statementsOf(messages.body);
  if (!lastCheck && !hasOwnIds) file.replace(messages.body, file.code`{\n  ${whole}\n}`);
  else if (!rest[0]) refuseMessages(messages.body);
  else if (hasOwnIds)
    file.addBefore(
      rest[0],
      `// The SDK tells each client to send the session id of its transport.\n${delivery}\n`,
    );
  else {
    file.replaceLines(rest[0], whole);
    for (const statement of rest.slice(1)) file.removeLines(statement);
  }
  return undefined;
}
