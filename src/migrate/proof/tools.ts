// What the tools themselves may need that a stateless endpoint, or a newer SDK, does not give them.
import { GUIDE, type Step } from '../result.ts';
import type { Routes } from '../routes/routes.ts';
import { fileOf, isTypeScript, sourceOf, type Project } from '../source/project.ts';
import {
  argumentsOf,
  bindingOf,
  calleeOf,
  chainOf,
  child,
  children,
  is,
  isCall,
  isFunction,
  isInside,
  isMember,
  methodOf,
  nameOf,
  objectOf,
  outer,
  parentOf,
  propertyOf,
  within,
  type Path,
} from '../source/syntax.ts';
import { definitionOf, functionOf, packageNameOf, sdkNameOf } from '../source/values.ts';
import { isInLog, isSchema } from './effects.ts';
import { REGISTERS } from './server.ts';
import { quoted, stepAt } from './unproven.ts';

const REGISTERS_TOOL = /^(?:tool|registerTool)$/;

/** The object whose property is read here, by a member expression or by destructuring. */
function ownerOf(path: Path): Path | undefined {
  if (isMember(path)) return objectOf(path);
  if (!is(path, 'ObjectProperty') || !is(path.parentPath, 'ObjectPattern')) return undefined;
  const pattern = parentOf(path);
  return pattern.key === 'id' && child(parentOf(pattern), 'init').node
    ? child(parentOf(pattern), 'init')
    : pattern;
}

/** Whether this is surely something other than the context that the SDK hands to a handler. */
function isOwnData(owner: Path): boolean {
  const parameter = is(owner, 'ObjectPattern')
    ? owner
    : bindingOf(owner)?.kind === 'param'
      ? bindingOf(owner)!.path
      : undefined;
  const registration =
    parameter?.listKey === 'params' && parameter.key === 0 ? parentOf(outer(parentOf(parameter))) : undefined;
  // A logger's format function gets the fields of a log line.
  if (
    registration &&
    isCall(registration) &&
    /^(?:winston|pino|morgan)#/.test(packageNameOf(calleeOf(registration)))
  )
    return true;
  // The first parameter holds the tool's arguments, if the tool has any.
  if (registration && REGISTERS_TOOL.test(methodOf(registration)))
    return argumentsOf(registration).some(
      (each) => !isFunction(each) && /\bsessionId\b/.test(sourceOf(definitionOf(each))),
    );
  return (
    is(owner, 'ThisExpression') ||
    /(?:^|\.)(?:args|arguments|params|input|query|body|\w*[tT]ransport)$/.test(chainOf(owner))
  );
}

/** Whether this call may register a handler that takes the SDK's context, which holds the session id. */
function handsOverContext(call: Path): boolean {
  const method = methodOf(call);
  if (!REGISTERS.test(method) || method === 'registerCapabilities') return false;
  const given = argumentsOf(call).map((each) => definitionOf(each));
  const handler = given.at(-1);
  if (!handler || !isFunction(handler)) return true;
  const [first, second] = children(handler, 'params');
  const schema = method === 'tool' ? given.at(-2) : propertyOf(given.at(-2), 'inputSchema');
  // A handler that has no arguments of its own gets the context first.
  const hasArguments =
    method.startsWith('set') ||
    (is(schema, 'ObjectExpression') && within(schema!).some((each) => isCall(each) && isSchema(each)));
  return Boolean(second || (first && (!hasArguments || is(first, 'RestElement'))));
}

/** Reasons not to rewrite. */
export function needsOfTools({ expressions }: Project, routes: Routes | undefined): Step[] {
  const inOldRoutes = (path: Path): boolean =>
    [routes?.stream, routes?.messages].some((route) => route && isInside(path, route.body));
  const isContextRead = expressions.some(handsOverContext);
  return expressions.flatMap((path) => {
    const name = nameOf(path);
    const owner = /^(?:sessionId|sendRequest|createMessage|elicitInput|listRoots)$/.test(name)
      ? ownerOf(path)
      : undefined;
    if (!owner) return [];
    if (name !== 'sessionId')
      return stepAt(
        path,
        `\`${name}\` asks the client a question, and a stateless endpoint cannot match the answer to it. Use sessions.`,
        GUIDE.sessions,
      );
    if (!routes || !isContextRead || inOldRoutes(path) || isInLog(path) || isOwnData(owner)) return [];
    return stepAt(
      path,
      'This may read the id of the MCP session, and a stateless endpoint has none. Use sessions, or have the client pass a handle.',
      GUIDE.sessions,
    );
  });
}

/** What an old SDK let through, and a new one throws on. */
export function upgradeBlockers({ expressions }: Project): Step[] {
  const declaresCompletions = expressions.some(
    (path) => is(path, 'ObjectProperty') && nameOf(path) === 'completions',
  );
  return expressions.flatMap((path) => {
    const method = methodOf(path);
    if (
      method === 'setRequestHandler' &&
      !declaresCompletions &&
      argumentsOf(path).some((each) => packageNameOf(each).endsWith('#CompleteRequestSchema'))
    )
      return stepAt(
        path,
        'Add `completions: {}` to the capabilities of this server. A new SDK throws without it.',
        GUIDE.upgrade,
      );
    if (!REGISTERS_TOOL.test(method)) return [];
    const given = argumentsOf(path)
      .slice(1)
      .map((each) => definitionOf(each));
    const schemas =
      method === 'tool'
        ? given.filter((each) => !functionOf(each))
        : [propertyOf(given[0], 'inputSchema')].flatMap((each) => (each ? definitionOf(each) : []));
    const isPlainObject = (entry: Path): boolean =>
      is(entry, 'ObjectProperty') &&
      is(definitionOf(child(entry, 'value')), 'ObjectExpression', 'ArrayExpression');
    const wrong = schemas.find((schema) =>
      is(schema, 'ObjectExpression')
        ? children(schema, 'properties').some(isPlainObject)
        : method === 'tool' && is(schema, 'CallExpression') && isSchema(schema),
    );
    return wrong
      ? stepAt(
          path,
          `${quoted(wrong)} is not an object of zod schemas, such as \`{ city: z.string() }\`. An old SDK ignored it, and a new SDK throws.`,
          GUIDE.upgrade,
        )
      : [];
  });
}

function unknownEntriesOf(info: Path | undefined): Path[] {
  const entries = info && is(info, 'ObjectExpression') ? children(info, 'properties') : [];
  return entries.filter(
    (entry) => !/^(?:|name|version|title|description|websiteUrl|icons)$/.test(nameOf(entry)),
  );
}

/** What works after the rewrite, with a difference that the owner should know of. */
export function notesOnTools({ expressions }: Project, isUpgraded: boolean): Step[] {
  const cancellable = expressions.find(
    (path) =>
      nameOf(path) === 'signal' &&
      /^(?:extra|ctx|context|)$/.test(ownerOf(path) ? chainOf(ownerOf(path)!) : '-'),
  );
  const misplaced = expressions.flatMap((path) =>
    isUpgraded && /^(?:Mcp)?Server$/.test(sdkNameOf(path)) && isTypeScript(fileOf(path).path)
      ? unknownEntriesOf(argumentsOf(path)[0])
      : [],
  );
  return [
    ...misplaced.map((path) =>
      stepAt(
        path,
        `Remove \`${nameOf(path)}\` from this first argument. It has no effect there, and a new SDK's types refuse it.`,
        GUIDE.upgrade,
      ),
    ),
    ...(cancellable
      ? [
          stepAt(
            cancellable,
            'A client of the new endpoint cannot cancel a call, so this signal does not fire there. Use sessions if cancelling matters.',
            GUIDE.sessions,
          ),
        ]
      : []),
  ];
}
