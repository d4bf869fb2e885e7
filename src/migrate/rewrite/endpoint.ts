// Writes the stateless Streamable HTTP endpoint, behind every check of the old routes.
import { failsIfMissing, isLog } from '../proof/effects.ts';
import { Unproven } from '../proof/unproven.ts';
import { GUIDE } from '../result.ts';
import type { Connection } from '../routes/connection.ts';
import type { Checks } from '../routes/handlers.ts';
import { checkCanMove, requestNames, type Routes } from '../routes/routes.ts';
import { sourceOf } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  child,
  declaredBy,
  is,
  isAsync,
  isCall,
  isInside,
  methodOf,
  nameOf,
  rootOf,
  variablesIn,
  within,
  type Path,
} from '../source/syntax.ts';
import { Editor, FileEditor } from './editor.ts';
import type { Factory } from './factory.ts';
import { importBeside } from './imports.ts';
import { mergeChecks } from './merge-checks.ts';

const TRANSPORT = 'StreamableHTTPServerTransport';

/** Whether a check does more than read, compare and answer. */
const mayThrow = (check: Path): boolean =>
  within(check).some(
    (each) =>
      is(each, 'ThrowStatement', 'AwaitExpression') ||
      failsIfMissing(each) ||
      (isCall(each) && bindingOf(rootOf(each))?.kind !== 'param' && !isLog(each)),
  );

export function addEndpoint(
  routes: Routes,
  { creation, connect }: Connection,
  factory: Factory,
  checks: Checks[],
  newPostRoute: string | undefined,
  editor: Editor,
): void {
  const { framework, last, parsed } = routes;
  const file = editor.at(last);
  const { statements, names } = mergeChecks(routes, checks, file);
  const [request, response] = names;

  // The old transport's options are its checks of Host and Origin, which the new one takes too.
  const options = argumentsOf(creation).slice(2, 3);
  checkCanMove(options, last);
  const setup = factory.setup.map((statement) => file.copy(statement));
  const wordsIn = (code: string[]): string[] => code.join(' ').split(/[^\w$]+/);
  const copied = [...setup, factory.server, ...options.map(sourceOf)];
  const checked = statements.flatMap((statement) => variablesIn(statement)).map(nameOf);
  const shadowed = [
    ...statements.flatMap(declaredBy).filter(({ identifier }) => wordsIn(copied).includes(identifier.name)),
    ...factory.setup
      .flatMap(declaredBy)
      .filter(({ identifier }) => [...checked, ...names].includes(identifier.name)),
  ][0];
  if (shadowed)
    throw new Unproven(
      shadowed.path,
      'Give this variable a name that the rest of the file does not use, and run this command again.',
      GUIDE.stateless,
    );
  const inUse = new Set(wordsIn([...copied, ...statements.map(sourceOf)]));
  const [server, transport] = ['server', 'transport'].map((name) =>
    inUse.has(name) ? editor.freeName([`${name}ForRequest`], last) : name,
  ) as [string, string];

  if (last.scope.getBinding(TRANSPORT)) {
    if (last.scope.getBinding(TRANSPORT)!.kind !== 'module')
      throw new Unproven(
        last.scope.getBinding(TRANSPORT)!.path,
        `Remove this unused ${TRANSPORT}, and run this command again.`,
        GUIDE.stateless,
      );
  } else {
    checkCanMove([calleeOf(creation)], last);
    importBeside(calleeOf(creation), TRANSPORT, editor, (module) =>
      module.replace(/sse(?=(?:\.js)?.$)/, 'streamableHttp'),
    );
  }

  const raw = framework === 'fastify' ? '.raw' : '';
  const isMadeInPlace = factory.server.endsWith(')');
  const making = [...setup, ...(isMadeInPlace ? [file.code`const ${server} = ${factory.server};`] : [])];
  const serve = file.code`// A new server and a new transport for each request, and no session id.
${making.map((line) => `${line}\n`).join('')}const ${transport} = new ${TRANSPORT}({ ${options.map((each) => `...${file.copy(each)}, `).join('')}sessionIdGenerator: undefined });
await ${isMadeInPlace ? server : factory.server}.${methodOf(connect)}(${transport});
${raw ? file.code`${response}.hijack();\n` : ''}await ${transport}.handleRequest(${request}${raw}, ${response}${raw}${parsed.endpoint ? `, ${request}.body` : ''});`;
  let body = [...statements.map((statement) => file.copy(statement)), serve].join('\n');
  const wasTried = connect.findParent(
    (each) => is(each, 'TryStatement') && isInside(each, routes.stream.body),
  );
  const wasCaught =
    checks.some(({ areCaught, route }) => areCaught || route.isWrapped) || (wasTried && making.length > 0);
  // On Express 4, an async handler that throws ends the process.
  const passesOn = !wasCaught && framework === 'express' && statements.some(mayThrow);
  if (passesOn) body = file.code`try {\n  ${body}\n} catch (error) {\n  next(error);\n}`;
  else if (wasCaught)
    body = file.code`try {\n  ${body}\n} catch (error) {\n  console.error(error);\n  if (!${response}${raw}.headersSent) ${response}${raw}.writeHead(500).end();\n}`;
  if (framework === 'http') addBranches(routes, { body, newPostRoute }, names, file);
  else addRoutes(routes, { body, newPostRoute }, passesOn ? [...names, 'next'] : names, file);
}

const NO_STREAM = '// This endpoint has no stream to GET, and no session to DELETE.';

interface Bodies {
  body: string;
  newPostRoute: string | undefined;
}

function addRoutes(
  routes: Routes,
  { body, newPostRoute }: Bodies,
  parameters: string[],
  file: FileEditor,
): void {
  const app = sourceOf(routes.router);
  const path = file.code`'${routes.localPath}'`;
  const listed = routes.listed.map((each) => `${file.copy(each)}, `).join('');
  // A copied `return res.status(401)…` type-checks only under the old handler's annotations.
  const returnType = child(routes.stream.handler, 'returnType');
  const type = returnType.node && /Promise<any>/.test(sourceOf(returnType)) ? sourceOf(returnType) : '';
  const mounted = routes.mounted
    .map((each) => file.code`${app}.use(${path}, ${file.copy(each)});\n`)
    .join('');
  const refusal =
    routes.framework === 'fastify'
      ? file.code`(_request, reply) => {\n  reply.code(405).header('Allow', 'POST').send();\n}`
      : file.code`(_req, res) => {\n  res.set('Allow', 'POST').sendStatus(405);\n}`;
  const methods = routes.framework === 'fastify' || routes.preflightFollows ? ['get', 'delete'] : ['all'];
  const refusals = methods.map((method) => file.code`${app}.${method}(${path}, ${refusal});`).join('\n');
  const handler = routes.wrappers.reduceRight(
    (code, wrapper) => `${sourceOf(wrapper)}(${code})`,
    file.code`async (${parameters.join(', ')})${type} => {\n  ${body}\n}`,
  );
  const missing = newPostRoute
    ? file.code`${app}.post('${routes.messagePath}', async (${requestNames(routes).join(', ')}) => {\n  ${newPostRoute}\n});\n\n`
    : '';
  file.addAfter(
    routes.last,
    file.code`\n${missing}${mounted}${app}.post(${path}, ${listed}${handler});\n\n${NO_STREAM}\n${refusals}`,
  );
}

function addBranches(
  { last, localPath, messagePath, router: handler }: Routes,
  { body, newPostRoute }: Bodies,
  [request, response]: [string, string],
  file: FileEditor,
): void {
  if (!isAsync(handler)) {
    const type = child(handler, 'returnType');
    if (type.node && sourceOf(child(type, 'typeAnnotation')) === 'void')
      file.replace(child(type, 'typeAnnotation'), 'Promise<void>');
    else if (type.node)
      throw new Unproven(
        handler,
        'Make this function `async`, and run this command again.',
        GUIDE.frameworks,
      );
    file.prepend(handler.isMethod() ? child(handler, 'key') : handler, 'async ');
  }
  const branch = file.code`if (${request}.url?.split('?')[0] === '${localPath}') {
  if (${request}.method !== 'POST') {
    ${NO_STREAM}
    ${response}.writeHead(405, { Allow: 'POST' }).end();
    return;
  }
  ${body}
  return;
}`;
  const missing =
    newPostRoute &&
    file.code`if (${request}.method === 'POST' && ${request}.url?.split('?')[0] === '${messagePath}') {\n  ${newPostRoute}\n}`;
  const branches = missing ? [missing, branch] : [branch];
  if (last.key === 'alternate') file.prepend(last, `${branches.join(' else ')} else `);
  else file.addBefore(last, `${branches.join('\n\n')}\n`);
}
